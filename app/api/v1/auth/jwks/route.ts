import { keySetSchema, publicKeys } from "@/lib/accounts/short-tokens";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "The keys that verify short tokens, as a JWKS",
  access: "public",
  answer: keySetSchema,
  handle: publicKeys,
});
