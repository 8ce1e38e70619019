import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { reportMessage } from "@/lib/moderation/messages/report-message";
import { reportSchema } from "@/lib/moderation/report-post";
import { idSchema } from "@/lib/platform/ids/id";

export const PUT = endpoint({
  summary: "Report a direct message, which lets staff read it",
  access: "member",
  params: z.object({ id: idSchema }),
  body: json(reportSchema),
  handle: ({ viewer, params, body }) => reportMessage(viewer, params.id, body.reason),
});
