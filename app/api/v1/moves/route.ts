import { z } from "zod";
import { getThread } from "@/lib/content/forums/present-threads";
import { threadSchema } from "@/lib/content/forums/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { movePosts, moveSchema } from "@/lib/moderation/move-posts";

export const POST = endpoint({
  summary: "Move replies to another thread, or to a new one",
  access: "forum-moderator",
  body: json(moveSchema),
  answer: z.object({ thread: threadSchema }),
  handle: async ({ viewer, body }) => ({
    thread: await getThread(viewer, await movePosts(viewer, body)),
  }),
});
