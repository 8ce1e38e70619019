import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/ids/id";
import { reportPost, reportSchema } from "@/lib/moderation/report-post";

export const PUT = endpoint({
  summary: "Report a post to the moderators",
  access: "member",
  params: z.object({ id: idSchema }),
  body: json(reportSchema),
  handle: ({ viewer, params, body }) => reportPost(viewer, params.id, body.reason),
});
