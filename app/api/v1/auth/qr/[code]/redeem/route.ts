import { z } from "zod";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { qrCodeSchema, redeemQr } from "@/lib/sign-in/qr";

export const POST = endpoint({
  summary: "Sign in by cookie, once, with a QR code that has been confirmed",
  access: "public",
  params: z.object({ code: qrCodeSchema }),
  body: json(z.strictObject({ secret: z.string() })),
  answer: memberAnswerSchema,
  handle: async (call) => ({ account: await redeemQr(call.params.code, call.body.secret, call) }),
});
