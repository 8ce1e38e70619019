import { z } from "zod";
import { slugSchema } from "@/lib/content/forums/forum";
import { forumThreads } from "@/lib/content/forums/list-definitions";
import { getOwnThread } from "@/lib/content/forums/present-threads";
import { threadSchema } from "@/lib/content/forums/view";
import { getPost } from "@/lib/content/posts/get-post";
import { postWithBodySchema } from "@/lib/content/posts/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";
import { correctPost } from "@/lib/publishing/correct-post";
import { createThread, createThreadSchema, prepareThread } from "@/lib/publishing/create-thread";

export const GET = listEndpoint("A forum's threads", forumThreads);

export const POST = endpoint({
  summary: "Start a thread",
  access: "member",
  throttle: "posting",
  params: z.object({ slug: slugSchema }),
  body: json(createThreadSchema),
  status: 201,
  answer: z.object({
    thread: threadSchema,
    post: postWithBodySchema.describe("Its opening post."),
  }),
  prepare: prepareThread,
  async handle({ viewer, params, prepared }) {
    const id = await createThread(viewer, params.slug, prepared);
    return { thread: await getOwnThread(viewer, id), post: await getPost(viewer, id) };
  },
  async correct({ viewer, body }, earlier) {
    const edited = await correctPost(viewer, body, earlier);
    return edited && { thread: await getOwnThread(viewer, edited.post.id), ...edited };
  },
});
