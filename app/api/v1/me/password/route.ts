import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { changePassword } from "@/lib/sign-in/change-password";
import { newPasswordSchema } from "@/lib/sign-in/passwords";

export const PUT = endpoint({
  summary: "Set your password, and sign out your other devices",
  access: "recent",
  throttle: "signingIn",
  body: json(z.strictObject({ password: newPasswordSchema })),
  handle: ({ viewer, credential, body }) =>
    changePassword({ member: viewer, credential }, body.password),
});
