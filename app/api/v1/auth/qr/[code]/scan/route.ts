import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { askerSchema, qrCodeSchema, scanQr } from "@/lib/sign-in/qr";

export const PUT = endpoint({
  summary: "Scan a QR code, and learn which browser shows it",
  access: "holder",
  params: z.object({ code: qrCodeSchema }),
  answer: askerSchema,
  handle: ({ params, credential, request }) => scanQr(params.code, credential, request.headers),
});
