import { z } from "zod";
import { getThread } from "@/lib/content/forums/present-threads";
import { threadSchema } from "@/lib/content/forums/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { mergeThread } from "@/lib/moderation/merge-threads";
import { idSchema } from "@/lib/platform/ids/id";

export const PUT = endpoint({
  summary: "Merge a thread into another",
  access: "forum-moderator",
  params: z.object({ id: idSchema }),
  body: json(z.strictObject({ into: idSchema.describe("The thread that stays.") })),
  answer: z.object({
    thread: threadSchema.describe("The thread that stays."),
    isDone: z.boolean().describe("False while a job is still moving the posts of a big thread."),
  }),
  async handle({ viewer, params, body }) {
    const isDone = await mergeThread(viewer, params.id, body.into);
    return { thread: await getThread(viewer, body.into), isDone };
  },
});
