import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { proofSchema } from "@/lib/sign-in/codes";
import { linkAddress } from "@/lib/sign-in/methods";

export const PUT = endpoint({
  summary: "Set your e-mail address or your phone number, with a code that was sent to it",
  access: "recent",
  throttle: "signingIn",
  body: json(proofSchema),
  handle: (call) =>
    linkAddress({ member: call.viewer, credential: call.credential }, call.body, call),
});
