import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { found } from "@/lib/platform/errors";
import { startSession } from "@/lib/sign-in/sessions";
import { signUp, signUpSchema } from "@/lib/sign-in/sign-up";

export const POST = endpoint({
  summary: "Create an account with a password, and sign in to it by cookie",
  access: "public",
  throttle: "signingUp",
  body: json(signUpSchema),
  status: 201,
  answer: memberAnswerSchema,
  async handle(call) {
    const userId = await signUp(call.body);
    return { account: found(await startSession(userId, call), "account") };
  },
});
