import { listEndpoint } from "@/lib/http/list-endpoint";
import { ownPosts } from "@/lib/posts/own-posts";

export const GET = listEndpoint("Your posts that others cannot see", ownPosts, "member");
