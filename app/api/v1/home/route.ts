import { listEndpoint } from "@/lib/http/list-endpoint";
import { home } from "@/lib/feeds/home";

export const GET = listEndpoint(
  "Your posts and those of the accounts that you follow, without page numbers",
  home,
  "member",
);
