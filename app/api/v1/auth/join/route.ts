import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { join, joinSchema } from "@/lib/sign-in/sign-up";

export const POST = endpoint({
  summary: "Create an account, after a first sign-in by code or with a provider",
  access: "public",
  throttle: "signingUp",
  body: json(joinSchema),
  status: 201,
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await join(call.body, call) }),
});
