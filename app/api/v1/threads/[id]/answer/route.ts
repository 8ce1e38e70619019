import { z } from "zod";
import { markAnswer } from "@/lib/content/forums/mark-answer";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/platform/ids/id";

const params = z.object({ id: idSchema });

export const PUT = endpoint({
  summary: "Mark a reply as the answer to its thread",
  access: "member",
  params,
  body: json(z.strictObject({ postId: idSchema })),
  handle: ({ viewer, params, body }) => markAnswer(viewer, params.id, body.postId),
});

export const DELETE = endpoint({
  summary: "Clear the answer of a thread",
  access: "member",
  params,
  handle: ({ viewer, params }) => markAnswer(viewer, params.id, null),
});
