import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { resetPassword } from "@/lib/sign-in/change-password";
import { proofSchema } from "@/lib/sign-in/codes";
import { newPasswordSchema } from "@/lib/sign-in/passwords";

export const POST = endpoint({
  summary: "Set a new password with a code, revoke every device and API token, and sign in",
  access: "public",
  throttle: "signingIn",
  body: json(proofSchema.extend({ password: newPasswordSchema })),
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await resetPassword(call.body, call) }),
});
