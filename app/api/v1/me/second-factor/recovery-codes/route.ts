import { endpoint } from "@/lib/http/endpoint";
import { recoveryCodesSchema, renewRecoveryCodes } from "@/lib/sign-in/second-factor/manage";

export const PUT = endpoint({
  summary: "Replace your recovery codes. They are given only this once",
  access: "recent",
  throttle: "signingIn",
  answer: recoveryCodesSchema,
  handle: ({ viewer, request }) => renewRecoveryCodes(viewer, request.headers),
});
