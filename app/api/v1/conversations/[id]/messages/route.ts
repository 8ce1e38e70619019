import { z } from "zod";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-for-site";
import { correctMessage } from "@/lib/delivery/messages/correct-message";
import { conversationMessages } from "@/lib/delivery/messages/read-messages";
import { sendMessage, sendSchema } from "@/lib/delivery/messages/send-message";
import { messageSchema } from "@/lib/delivery/messages/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";
import { idSchema } from "@/lib/platform/ids/id";

export const GET = listEndpoint("A conversation's messages", conversationMessages, "member");

export const POST = endpoint({
  summary: "Send a message",
  access: "member",
  throttle: "posting",
  params: z.object({ id: idSchema }),
  body: json(sendSchema),
  status: 201,
  answer: z.object({ message: messageSchema }),
  prepare: (viewer, { body }) => renderWithoutBlocking(body, viewer.id),
  handle: async ({ viewer, params, body, prepared }) => ({
    message: await sendMessage(viewer, params.id, { ...body, ...prepared }),
  }),
  correct: ({ viewer, params, body, prepared }, earlier) =>
    correctMessage(viewer, params.id, { ...body, ...prepared }, earlier),
});
