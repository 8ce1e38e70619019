import { z } from "zod";
import { createForum } from "@/lib/content/forums/create-forum";
import { forumSettingsSchema } from "@/lib/content/forums/forum-settings";
import { allForums } from "@/lib/content/forums/list-definitions";
import { getForumView } from "@/lib/content/forums/present-forums";
import { forumSchema } from "@/lib/content/forums/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";

export const GET = listEndpoint("The forums", allForums);

export const POST = endpoint({
  summary: "Create a forum",
  access: "admin",
  body: json(forumSettingsSchema),
  status: 201,
  answer: z.object({ forum: forumSchema }),
  async handle({ viewer, body }) {
    await createForum(viewer, body);
    return { forum: await getForumView(viewer, body.slug) };
  },
});
