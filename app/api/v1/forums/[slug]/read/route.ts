import { z } from "zod";
import { getForum, slugSchema } from "@/lib/content/forums/forum";
import { markForumRead } from "@/lib/discovery/dog-ears/mark-read";
import { unmarkRead } from "@/lib/discovery/dog-ears/unmark-read";
import { endpoint } from "@/lib/http/endpoint";

const params = z.object({ slug: slugSchema });

export const POST = endpoint({
  summary: "Mark a forum's threads as read",
  access: "reader",
  params,
  handle: ({ viewer, params }) => markForumRead(viewer, params.slug),
});

export const DELETE = endpoint({
  summary: "Undo marking a forum's threads as read",
  access: "reader",
  params,
  handle: async ({ viewer, params }) =>
    unmarkRead(viewer, (await getForum(viewer, params.slug)).id),
});
