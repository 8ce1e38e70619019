import { ownFollowRequests } from "@/lib/accounts/relations/list-definitions";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("The accounts that ask to follow you", ownFollowRequests, "member");
