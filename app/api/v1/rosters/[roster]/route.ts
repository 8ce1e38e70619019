import { listEndpoint } from "@/lib/http/list-endpoint";
import { rosterAccounts } from "@/lib/moderation/rosters";

export const GET = listEndpoint(
  "The staff, or the accounts that are pending or suspended",
  rosterAccounts,
  "moderator",
);
