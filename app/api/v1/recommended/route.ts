import { listEndpoint } from "@/lib/http/list-endpoint";
import { recommendedPosts } from "@/lib/feeds/recommended";

export const GET = listEndpoint(
  "Recent posts from beyond your follows, each with its reason",
  recommendedPosts,
  "member",
);
