import { listEndpoint } from "@/lib/http/list-endpoint";
import { postComments } from "@/lib/posts/post-lists";

export const GET = listEndpoint("The comments below a post or a comment", postComments);
