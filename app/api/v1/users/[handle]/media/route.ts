import { userMedia } from "@/lib/content/posts/list-definitions";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("An account's posts that have images or video", userMedia);
