import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { decide, decisionSchema } from "@/lib/moderation/decide";
import { idSchema } from "@/lib/platform/ids/id";

export const PUT = endpoint({
  summary: "Approve or reject the version that a review is of",
  access: "forum-moderator",
  params: z.object({ id: idSchema }),
  body: json(decisionSchema),
  handle: ({ viewer, params, body }) => decide(viewer, params.id, body),
});
