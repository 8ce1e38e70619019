import { listEndpoint } from "@/lib/http/list-endpoint";
import { profileFollowers } from "@/lib/follows/account-lists";

export const GET = listEndpoint("Who follows an account", profileFollowers);
