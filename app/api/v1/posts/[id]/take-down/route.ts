import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { optionalReasonSchema } from "@/lib/moderation/reason";
import { idSchema } from "@/lib/platform/ids/id";
import { takeDownPost } from "@/lib/publishing/delete-post";

export const POST = endpoint({
  summary: "Take down a post, and tell its author why",
  access: "forum-moderator",
  params: z.object({ id: idSchema }),
  body: json(optionalReasonSchema, { isOptional: true }),
  handle: ({ viewer, params, body }) => takeDownPost(viewer, params.id, body.reason),
});
