import { endpoint } from "@/lib/http/endpoint";
import { signOut } from "@/lib/sign-in/sessions";

export const POST = endpoint({
  summary: "End the cookie's session",
  access: "public",
  handle: signOut,
});
