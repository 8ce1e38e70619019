import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { actOnThreads, outcomesSchema, threadsActionSchema } from "@/lib/moderation/act-on-many";

export const PATCH = endpoint({
  summary: "Lock, pin, move, merge, take down or restore many threads",
  access: "forum-moderator",
  body: json(threadsActionSchema),
  answer: outcomesSchema,
  handle: ({ viewer, body }) => actOnThreads(viewer, body),
});
