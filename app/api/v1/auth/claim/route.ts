import { z } from "zod";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { claim } from "@/lib/sign-in/claims";
import { newPasswordSchema } from "@/lib/sign-in/passwords";

export const POST = endpoint({
  summary:
    "Set the first password of an imported account, with the token of an admin's link, and sign in",
  access: "public",
  throttle: "signingIn",
  body: json(z.strictObject({ token: z.string(), password: newPasswordSchema })),
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await claim(call.body, call) }),
});
