import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { getQr, qrCodeSchema, qrStatusSchema } from "@/lib/sign-in/qr";

export const GET = endpoint({
  summary: "How far a QR code has got",
  access: "public",
  params: z.object({ code: qrCodeSchema }),
  answer: qrStatusSchema,
  handle: ({ params }) => getQr(params.code),
});
