import { endpoint } from "@/lib/http/endpoint";
import { beginPasskey, ceremonySchema } from "@/lib/sign-in/passkeys";

export const PUT = endpoint({
  summary: "Start to add a passkey",
  access: "recent",
  throttle: "signingIn",
  answer: ceremonySchema,
  handle: (call) => beginPasskey(call.viewer, call),
});
