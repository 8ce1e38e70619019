import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/ids/id";
import { markRead } from "@/lib/messages/reading";

export const PUT = endpoint({
  summary: "Say that you have read up to a message",
  access: "reader",
  params: z.object({ id: idSchema }),
  body: json(z.strictObject({ messageId: idSchema })),
  handle: ({ viewer, params, body }) => markRead(viewer, params.id, body.messageId),
});
