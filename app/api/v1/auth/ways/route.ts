import { endpoint } from "@/lib/http/endpoint";
import { getWays, waysSchema } from "@/lib/sign-in/ways";

export const GET = endpoint({
  summary: "The ways to sign in that this site has set up",
  access: "public",
  answer: waysSchema,
  handle: getWays,
});
