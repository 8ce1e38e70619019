import { listEndpoint } from "@/lib/http/list-endpoint";
import { profileFollowing } from "@/lib/follows/account-lists";

export const GET = listEndpoint("Whom an account follows", profileFollowing);
