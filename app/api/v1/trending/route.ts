import { listEndpoint } from "@/lib/http/list-endpoint";
import { trendingPosts } from "@/lib/posts/post-lists";

export const GET = listEndpoint("The site's hottest posts", trendingPosts);
