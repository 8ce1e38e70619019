import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/ids/id";
import { getPost } from "@/lib/posts/get-post";
import { postAnswerSchema } from "@/lib/posts/view";
import { submitPost, submitSchema } from "@/lib/publishing/submit-post";

export const POST = endpoint({
  summary: "Submit a draft, or a post that was rejected",
  access: "member",
  params: z.object({ id: idSchema }),
  body: json(submitSchema, { isOptional: true }),
  answer: postAnswerSchema,
  async handle({ viewer, params, body }) {
    await submitPost(viewer, params.id, body);
    return { post: await getPost(viewer, params.id) };
  },
});
