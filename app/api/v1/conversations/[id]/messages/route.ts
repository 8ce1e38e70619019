import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";
import { idSchema } from "@/lib/ids/id";
import { conversationMessages } from "@/lib/messages/read-messages";
import { sendMessage, sendSchema } from "@/lib/messages/send-message";
import { messageSchema } from "@/lib/messages/view";

export const GET = listEndpoint("A conversation's messages", conversationMessages, "member");

export const POST = endpoint({
  summary: "Send a message",
  access: "member",
  throttle: "posting",
  params: z.object({ id: idSchema }),
  body: json(sendSchema),
  status: 201,
  answer: z.object({ message: messageSchema }),
  handle: async ({ viewer, params, body }) => ({
    message: await sendMessage(viewer, params.id, body.body),
  }),
});
