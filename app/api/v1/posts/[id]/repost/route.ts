import { z } from "zod";
import { idSchema } from "@/lib/ids/id";
import { endpoint } from "@/lib/http/endpoint";
import { repost, undoRepost } from "@/lib/posts/repost";

const params = z.object({ id: idSchema });

export const PUT = endpoint({
  summary: "Repost a post on your profile",
  access: "member",
  params,
  handle: ({ viewer, params }) => repost(viewer, params.id),
});

export const DELETE = endpoint({
  summary: "Take back a repost",
  access: "member",
  params,
  handle: ({ viewer, params }) => undoRepost(viewer, params.id),
});
