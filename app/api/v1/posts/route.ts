import { postAnswerSchema } from "@/lib/content/posts/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { correctPost } from "@/lib/publishing/correct-post";
import { createPost, createPostSchema } from "@/lib/publishing/create-post";

export const POST = endpoint({
  summary: "Write a profile post, a reply or a comment",
  access: "member",
  throttle: "posting",
  body: json(createPostSchema),
  status: 201,
  answer: postAnswerSchema,
  keepsOwnAnswer: true,
  handle: ({ viewer, body, idempotency }) => createPost(viewer, body, idempotency),
  correct: ({ viewer, body }, earlier) => correctPost(viewer, body, earlier),
});
