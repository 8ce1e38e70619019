import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { removeMethod } from "@/lib/sign-in/methods";

export const DELETE = endpoint({
  summary: "Give up a way to sign in, unless it is your last",
  access: "recent",
  params: z.object({
    method: z.string().describe("password, email, phone, passkeys, or a provider's id."),
  }),
  handle: ({ viewer, credential, params }) =>
    removeMethod({ member: viewer, credential }, params.method),
});
