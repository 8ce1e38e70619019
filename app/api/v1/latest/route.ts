import { listEndpoint } from "@/lib/http/list-endpoint";
import { latestPosts } from "@/lib/feeds/latest";

export const GET = listEndpoint("Every public profile post", latestPosts);
