import { z } from "zod";
import { slugSchema } from "@/lib/forums/forum";
import { getForumView } from "@/lib/forums/present-forums";
import { forumSchema } from "@/lib/forums/view";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "A forum",
  access: "anyone",
  params: z.object({ slug: slugSchema }),
  answer: z.object({ forum: forumSchema }),
  handle: async ({ params }) => ({ forum: await getForumView(params.slug) }),
});
