import { z } from "zod";
import { getThread } from "@/lib/content/forums/present-threads";
import { isWatching } from "@/lib/delivery/notifications/watches";
import { setWatchingThread } from "@/lib/discovery/dog-ears/watch";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/platform/ids/id";

const params = z.object({ id: idSchema });

export const GET = endpoint({
  summary: "Whether you watch a thread",
  access: "member",
  params,
  answer: z.object({ watching: z.boolean() }),
  async handle({ viewer, params }) {
    return { watching: await isWatching(viewer, (await getThread(viewer, params.id)).id) };
  },
});

export const PUT = endpoint({
  summary: "Be notified of a thread's replies",
  access: "member",
  params,
  handle: ({ viewer, params }) => setWatchingThread(viewer, params.id, true),
});

export const DELETE = endpoint({
  summary: "Stop watching a thread",
  access: "member",
  params,
  handle: ({ viewer, params }) => setWatchingThread(viewer, params.id, false),
});
