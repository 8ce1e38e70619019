import { z } from "zod";
import { slugSchema } from "@/lib/forums/forum";
import { getForumView } from "@/lib/forums/present-forums";
import { forumSchema } from "@/lib/forums/view";
import { endpoint } from "@/lib/http/endpoint";
import { deleteForum } from "@/lib/removal/delete-forum";

export const GET = endpoint({
  summary: "A forum",
  access: "anyone",
  params: z.object({ slug: slugSchema }),
  answer: z.object({ forum: forumSchema }),
  handle: async ({ params }) => ({ forum: await getForumView(params.slug) }),
});

export const DELETE = endpoint({
  summary: "Delete a forum that has no threads",
  access: "admin",
  params: z.object({ slug: slugSchema }),
  handle: ({ params }) => deleteForum(params.slug),
});
