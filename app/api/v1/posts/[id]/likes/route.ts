import { listEndpoint } from "@/lib/http/list-endpoint";
import { postLikers } from "@/lib/reactions/likers";

export const GET = listEndpoint("The accounts that like a post", postLikers);
