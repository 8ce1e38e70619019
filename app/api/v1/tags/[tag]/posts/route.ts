import { listEndpoint } from "@/lib/http/list-endpoint";
import { taggedPosts } from "@/lib/posts/post-lists";

export const GET = listEndpoint("The posts with a hashtag", taggedPosts);
