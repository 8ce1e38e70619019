import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { actOnPosts, outcomesSchema, postsActionSchema } from "@/lib/moderation/act-on-many";

export const PATCH = endpoint({
  summary: "Take down or restore many posts",
  access: "forum-moderator",
  body: json(postsActionSchema),
  answer: outcomesSchema,
  handle: ({ viewer, body }) => actOnPosts(viewer, body),
});
