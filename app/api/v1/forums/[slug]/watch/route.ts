import { z } from "zod";
import { getForum, slugSchema } from "@/lib/content/forums/forum";
import { isWatchingForum, unwatchForum, watchForum } from "@/lib/discovery/dog-ears/watch";
import { endpoint } from "@/lib/http/endpoint";

const params = z.object({ slug: slugSchema });

export const GET = endpoint({
  summary: "Whether you watch a forum",
  access: "member",
  params,
  answer: z.object({ watching: z.boolean() }),
  async handle({ viewer, params }) {
    const { id } = await getForum(viewer, params.slug);
    return { watching: await isWatchingForum(viewer, id) };
  },
});

export const PUT = endpoint({
  summary: "Count a forum's new posts as unread",
  access: "member",
  params,
  handle: ({ viewer, params }) => watchForum(viewer, params.slug),
});

export const DELETE = endpoint({
  summary: "Stop watching a forum",
  access: "member",
  params,
  handle: ({ viewer, params }) => unwatchForum(viewer, params.slug),
});
