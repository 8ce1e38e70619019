import { z } from "zod";
import { memberSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { proofSchema, signInByCode } from "@/lib/sign-in/codes";
import { invitationCodeSchema } from "@/lib/sign-in/invitations/invitation";

export const POST = endpoint({
  summary: "Sign in by cookie, with a code",
  access: "public",
  throttle: "signingIn",
  body: json(proofSchema.extend({ invitation: invitationCodeSchema.optional() })),
  answer: z.object({
    account: memberSchema.nullable().describe("Null if there is none yet: /auth/join makes it."),
  }),
  handle: async (call) => ({ account: (await signInByCode(call.body, call)) ?? null }),
});
