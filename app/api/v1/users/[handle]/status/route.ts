import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { getMember } from "@/lib/accounts/find-account";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { setStatus, statusSchema } from "@/lib/moderation/set-status";

export const GET = endpoint({
  summary: "An account, with its role and status",
  access: "moderator",
  params: z.object({ handle: handleSchema }),
  answer: memberAnswerSchema,
  handle: async ({ params }) => ({ account: await getMember(params.handle) }),
});

export const PUT = endpoint({
  summary: "Approve a sign-up, suspend an account, or lift its suspension",
  access: "moderator",
  params: z.object({ handle: handleSchema }),
  body: json(statusSchema),
  handle: ({ viewer, params, body }) => setStatus(viewer, params.handle, body),
});
