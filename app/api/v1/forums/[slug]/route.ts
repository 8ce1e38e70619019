import { z } from "zod";
import { editForum, editForumSchema } from "@/lib/content/forums/edit-forum";
import { slugSchema } from "@/lib/content/forums/forum";
import { getForumView } from "@/lib/content/forums/present-forums";
import { forumSchema } from "@/lib/content/forums/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { deleteForum } from "@/lib/moderation/removal/delete-forum";

export const GET = endpoint({
  summary: "A forum",
  access: "anyone",
  params: z.object({ slug: slugSchema }),
  answer: z.object({ forum: forumSchema }),
  handle: async ({ viewer, params }) => ({ forum: await getForumView(viewer, params.slug) }),
});

export const PATCH = endpoint({
  summary: "Change a forum's name, place or access",
  access: "admin",
  params: z.object({ slug: slugSchema }),
  body: json(editForumSchema),
  answer: z.object({ forum: forumSchema }),
  async handle({ viewer, params, body }) {
    await editForum(viewer, params.slug, body);
    return { forum: await getForumView(viewer, params.slug) };
  },
});

export const DELETE = endpoint({
  summary: "Delete a forum that has no threads",
  access: "admin",
  params: z.object({ slug: slugSchema }),
  handle: ({ viewer, params }) => deleteForum(viewer, params.slug),
});
