import { listEndpoint } from "@/lib/http/list-endpoint";
import { nearbyPosts } from "@/lib/feeds/nearby";

export const GET = listEndpoint(
  "The posts with a place within a circle, without page numbers",
  nearbyPosts,
);
