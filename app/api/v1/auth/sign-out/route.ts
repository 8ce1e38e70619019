import { signOut } from "@/lib/accounts/sessions";
import { endpoint } from "@/lib/http/endpoint";

export const POST = endpoint({
  summary: "End the cookie's session",
  access: "anyone",
  handle: signOut,
});
