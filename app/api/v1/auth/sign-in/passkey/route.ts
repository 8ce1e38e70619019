import { z } from "zod";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { credentialSchema, signInByPasskey } from "@/lib/sign-in/passkeys";

export const POST = endpoint({
  summary: "Sign in by cookie, with a passkey's answer to its challenge",
  access: "public",
  throttle: "signingIn",
  body: json(z.strictObject({ credential: credentialSchema })),
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await signInByPasskey(call.body.credential, call) }),
});
