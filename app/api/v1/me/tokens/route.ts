import { z } from "zod";
import { chosenNameSchema } from "@/lib/accounts/account";
import { apiTokenSchema, createToken, getTokens } from "@/lib/accounts/api-tokens";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "Your API tokens, without their secrets",
  access: "owner",
  answer: z.object({ tokens: z.array(apiTokenSchema) }),
  handle: async ({ viewer }) => ({ tokens: await getTokens(viewer) }),
});

export const POST = endpoint({
  summary: "Make an API token. It is given only this once",
  access: "recent",
  body: json(z.strictObject({ name: chosenNameSchema })),
  status: 201,
  answer: z.object({ id: z.string(), token: z.string() }),
  isSecret: true,
  handle: ({ viewer, credential, body }) => createToken({ member: viewer, credential }, body.name),
});
