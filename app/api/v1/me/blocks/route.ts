import { listEndpoint } from "@/lib/http/list-endpoint";
import { ownBlocks } from "@/lib/follows/account-lists";

export const GET = listEndpoint("The accounts that you have blocked", ownBlocks, "member");
