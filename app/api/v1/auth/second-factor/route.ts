import { z } from "zod";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { meetChallenge, secondFactorCodeSchema } from "@/lib/sign-in/second-factor/meet-challenge";

export const POST = endpoint({
  summary: "Finish a sign-in that was refused with the detail second_factor",
  access: "public",
  throttle: "signingIn",
  body: json(z.strictObject({ code: secondFactorCodeSchema })),
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await meetChallenge(call.body.code, call) }),
});
