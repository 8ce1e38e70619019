import { membersOfGroup } from "@/lib/accounts/groups/read-groups";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("A group's members", membersOfGroup, "moderator");
