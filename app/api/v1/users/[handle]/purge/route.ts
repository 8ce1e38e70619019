import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { purge, undoPurge } from "@/lib/moderation/purge/purge";
import { optionalReasonSchema } from "@/lib/moderation/reason";

export const PUT = endpoint({
  summary: "Suspend an account and remove all that it has put on the site",
  access: "moderator",
  params: z.object({ handle: handleSchema }),
  body: json(optionalReasonSchema, { isOptional: true }),
  handle: ({ viewer, params, body }) => purge(viewer, params.handle, body.reason),
});

export const DELETE = endpoint({
  summary: "Lift the suspension, and restore what the purge removed",
  access: "moderator",
  params: z.object({ handle: handleSchema }),
  handle: ({ viewer, params }) => undoPurge(viewer, params.handle),
});
