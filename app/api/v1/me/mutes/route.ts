import { listEndpoint } from "@/lib/http/list-endpoint";
import { ownMutes } from "@/lib/follows/account-lists";

export const GET = listEndpoint("The accounts that you have muted", ownMutes, "member");
