import { listEndpoint } from "@/lib/http/list-endpoint";
import { threadPosts } from "@/lib/posts/post-lists";

export const GET = listEndpoint("A thread's posts", threadPosts);
