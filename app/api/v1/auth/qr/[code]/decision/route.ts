import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { decideOnQr, qrCodeSchema } from "@/lib/sign-in/qr";

export const PUT = endpoint({
  summary: "Let in the browser whose QR code you have scanned, or refuse to",
  access: "holder",
  params: z.object({ code: qrCodeSchema }),
  body: json(
    z.strictObject({ outcome: z.enum(["confirmed", "denied"], "must be confirmed or denied") }),
  ),
  handle: ({ params, credential, body }) => decideOnQr(params.code, credential, body.outcome),
});
