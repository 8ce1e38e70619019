import { issueShortToken, shortTokenSchema } from "@/lib/accounts/short-tokens";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "A signed token of a few minutes, which stands for your cookie or API token",
  access: "holder",
  answer: shortTokenSchema,
  handle: ({ viewer, credential }) => issueShortToken({ member: viewer, credential }),
});
