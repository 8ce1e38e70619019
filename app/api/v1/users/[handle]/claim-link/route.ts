import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { endpoint } from "@/lib/http/endpoint";
import { makeClaimLink } from "@/lib/sign-in/claims";

export const POST = endpoint({
  summary: "Make a link with which someone can claim an account that nobody has signed in to",
  access: "admin",
  params: z.object({ handle: handleSchema }),
  status: 201,
  answer: z.object({ url: z.string() }),
  isSecret: true,
  handle: async ({ viewer, params }) => ({ url: await makeClaimLink(viewer, params.handle) }),
});
