import { signIn } from "@/lib/accounts/sessions";
import { signUp, signUpSchema } from "@/lib/accounts/sign-up";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";

export const POST = endpoint({
  summary: "Create an account, and sign in to it by cookie",
  access: "anyone",
  body: json(signUpSchema),
  status: 201,
  answer: memberAnswerSchema,
  async handle(call) {
    await signUp(call.body);
    return { account: await signIn(call.body, call) };
  },
});
