import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import {
  getOwnReport,
  ownReportSchema,
  reportPost,
  reportSchema,
} from "@/lib/moderation/report-post";
import { idSchema } from "@/lib/platform/ids/id";

export const GET = endpoint({
  summary: "Whether you have reported a post",
  access: "member",
  params: z.object({ id: idSchema }),
  answer: z.object({ report: ownReportSchema }),
  handle: async ({ viewer, params }) => ({ report: await getOwnReport(viewer, params.id) }),
});

export const PUT = endpoint({
  summary: "Report a post to the moderators",
  access: "member",
  params: z.object({ id: idSchema }),
  body: json(reportSchema),
  handle: ({ viewer, params, body }) => reportPost(viewer, params.id, body.reason),
});
