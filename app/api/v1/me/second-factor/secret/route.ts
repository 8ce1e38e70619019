import { endpoint } from "@/lib/http/endpoint";
import { appSecretSchema, makeAppSecret } from "@/lib/sign-in/second-factor/manage";

export const PUT = endpoint({
  summary: "Start to set up a second factor: make a secret for your authenticator app",
  access: "recent",
  throttle: "signingIn",
  answer: appSecretSchema,
  handle: ({ viewer, request }) => makeAppSecret(viewer, request.headers),
});
