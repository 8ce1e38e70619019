import { z } from "zod";
import { chosenNameSchema } from "@/lib/accounts/account";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { addPasskey, credentialSchema, getPasskeys, passkeySchema } from "@/lib/sign-in/passkeys";

export const GET = endpoint({
  summary: "Your passkeys",
  access: "owner",
  answer: z.object({ passkeys: z.array(passkeySchema) }),
  handle: async ({ viewer }) => ({ passkeys: await getPasskeys(viewer) }),
});

export const POST = endpoint({
  summary: "Add the passkey that a browser has made for its challenge",
  access: "recent",
  throttle: "signingIn",
  body: json(z.strictObject({ name: chosenNameSchema.optional(), credential: credentialSchema })),
  status: 201,
  answer: z.object({ id: z.string() }),
  // A challenge works once, so a repeat adds nothing. And better-auth must not run in a transaction.
  keepsOwnAnswer: true,
  handle: async ({ viewer, body, request }) => ({
    id: await addPasskey(viewer, body, request.headers),
  }),
});
