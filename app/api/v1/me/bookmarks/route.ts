import { listEndpoint } from "@/lib/http/list-endpoint";
import { ownBookmarks } from "@/lib/reactions/bookmarks";

export const GET = listEndpoint("Your bookmarks", ownBookmarks, "member");
