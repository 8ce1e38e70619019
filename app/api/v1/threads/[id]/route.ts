import { z } from "zod";
import { getThreadOrWhereabouts } from "@/lib/content/forums/merged-thread";
import { getThread } from "@/lib/content/forums/present-threads";
import { threadSchema } from "@/lib/content/forums/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { changeThread, threadChangesSchema } from "@/lib/moderation/change-thread";
import { idSchema } from "@/lib/platform/ids/id";

export const GET = endpoint({
  summary: "A thread",
  access: "anyone",
  params: z.object({ id: idSchema }),
  answer: z.object({ thread: threadSchema }),
  handle: async ({ viewer, params }) => ({
    thread: await getThreadOrWhereabouts(viewer, params.id),
  }),
});

export const PATCH = endpoint({
  summary: "Lock, pin, retitle or move a thread",
  access: "forum-moderator",
  params: z.object({ id: idSchema }),
  body: json(threadChangesSchema),
  answer: z.object({ thread: threadSchema }),
  async handle({ viewer, params, body }) {
    await changeThread(viewer, params.id, body);
    return { thread: await getThread(viewer, params.id) };
  },
});
