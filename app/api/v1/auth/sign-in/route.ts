import { signIn, signInSchema } from "@/lib/accounts/sessions";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";

export const POST = endpoint({
  summary: "Sign in by cookie",
  access: "anyone",
  body: json(signInSchema),
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await signIn(call.body, call) }),
});
