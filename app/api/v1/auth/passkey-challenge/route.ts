import { endpoint } from "@/lib/http/endpoint";
import { beginSignIn, ceremonySchema } from "@/lib/sign-in/passkeys";

export const POST = endpoint({
  summary: "Start to sign in with a passkey",
  access: "public",
  throttle: "signingIn",
  answer: ceremonySchema,
  handle: beginSignIn,
});
