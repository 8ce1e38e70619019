import { listEndpoint } from "@/lib/http/list-endpoint";
import { searchPosts } from "@/lib/search/search-posts";

export const GET = listEndpoint(
  "The posts that have some words, without page numbers",
  searchPosts,
);
