import { listEndpoint } from "@/lib/http/list-endpoint";
import { allMembers } from "@/lib/moderation/member-list";

export const GET = listEndpoint(
  "Every account, or those that match a search",
  allMembers,
  "moderator",
);
