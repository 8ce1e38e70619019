import { listEndpoint } from "@/lib/http/list-endpoint";
import { profilePosts } from "@/lib/posts/post-lists";

export const GET = listEndpoint("An account's profile posts", profilePosts);
