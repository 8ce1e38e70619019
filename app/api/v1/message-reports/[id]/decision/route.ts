import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { decideReport, reportDecisionSchema } from "@/lib/moderation/messages/decide-report";
import { idSchema } from "@/lib/platform/ids/id";

export const PUT = endpoint({
  summary: "Dismiss the reports of a message, or remove the message",
  access: "moderator",
  params: z.object({ id: idSchema }),
  body: json(reportDecisionSchema),
  handle: ({ viewer, params, body }) => decideReport(viewer, params.id, body),
});
