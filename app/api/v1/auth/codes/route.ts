import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { proofSchema, sendCode } from "@/lib/sign-in/codes";

export const POST = endpoint({
  summary: "Send a code to an e-mail address or a phone, whether or not an account has it",
  access: "public",
  throttle: "codes",
  body: json(proofSchema.pick({ address: true })),
  handle: ({ body, request }) => sendCode(body.address, request.headers),
});
