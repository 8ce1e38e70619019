import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { signIn, signInSchema } from "@/lib/sign-in/passwords";

export const POST = endpoint({
  summary: "Sign in by cookie, with a password",
  access: "public",
  throttle: "signingIn",
  body: json(signInSchema),
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await signIn(call.body, call) }),
});
