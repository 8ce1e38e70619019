import { z } from "zod";
import { signInRules, signInRulesSchema } from "@/lib/accounts/sign-in-rules";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { changeSignInRules } from "@/lib/moderation/admin/second-factors";

const answer = z.object({ rules: signInRulesSchema });

export const GET = endpoint({
  summary: "Whether staff need a second factor",
  access: "admin",
  answer,
  handle: async () => ({ rules: await signInRules.read() }),
});

export const PATCH = endpoint({
  summary: "Require a second factor of staff, or stop requiring it",
  access: "admin",
  body: json(signInRulesSchema),
  answer,
  handle: async ({ viewer, body }) => ({ rules: await changeSignInRules(viewer, body) }),
});
