import { z } from "zod";
import { createThread, createThreadSchema } from "@/lib/forums/create-thread";
import { slugSchema } from "@/lib/forums/forum";
import { forumThreads } from "@/lib/forums/forum-lists";
import { getThread } from "@/lib/forums/present-threads";
import { threadSchema } from "@/lib/forums/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("A forum's threads", forumThreads);

export const POST = endpoint({
  summary: "Start a thread",
  access: "member",
  params: z.object({ slug: slugSchema }),
  body: json(createThreadSchema),
  status: 201,
  answer: z.object({ thread: threadSchema }),
  async handle({ viewer, params, body }) {
    return { thread: await getThread(await createThread(viewer, params.slug, body)) };
  },
});
