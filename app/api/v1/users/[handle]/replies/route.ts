import { listEndpoint } from "@/lib/http/list-endpoint";
import { profileReplies } from "@/lib/posts/post-lists";

export const GET = listEndpoint("An account's thread posts and comments", profileReplies);
