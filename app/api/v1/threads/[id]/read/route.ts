import { z } from "zod";
import { markThreadRead } from "@/lib/discovery/dog-ears/mark-read";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/platform/ids/id";

export const POST = endpoint({
  summary: "Mark a thread as read",
  access: "reader",
  params: z.object({ id: idSchema }),
  handle: ({ viewer, params }) => markThreadRead(viewer, params.id),
});
