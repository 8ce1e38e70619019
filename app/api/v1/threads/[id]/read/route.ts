import { z } from "zod";
import { markThreadRead } from "@/lib/discovery/dog-ears/mark-read";
import { unmarkRead } from "@/lib/discovery/dog-ears/unmark-read";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/platform/ids/id";

const params = z.object({ id: idSchema });

export const POST = endpoint({
  summary: "Mark a thread as read",
  access: "reader",
  params,
  handle: ({ viewer, params }) => markThreadRead(viewer, params.id),
});

export const DELETE = endpoint({
  summary: "Undo marking a thread as read",
  access: "reader",
  params,
  handle: ({ viewer, params }) => unmarkRead(viewer, params.id),
});
