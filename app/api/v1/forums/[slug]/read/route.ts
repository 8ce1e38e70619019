import { z } from "zod";
import { slugSchema } from "@/lib/content/forums/forum";
import { markForumRead } from "@/lib/discovery/dog-ears/mark-read";
import { endpoint } from "@/lib/http/endpoint";

export const POST = endpoint({
  summary: "Mark a forum's threads as read",
  access: "reader",
  params: z.object({ slug: slugSchema }),
  handle: ({ viewer, params }) => markForumRead(viewer, params.slug),
});
