import { endpoint } from "@/lib/http/endpoint";
import { createQr, newQrSchema } from "@/lib/sign-in/qr";

export const POST = endpoint({
  summary: "Make a QR code, for a signed-in device to let this one in",
  access: "public",
  throttle: "signingIn",
  status: 201,
  answer: newQrSchema,
  handle: ({ request }) => createQr(request.headers),
});
