import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/ids/id";
import { settleJob } from "@/lib/jobs/failed-jobs";

export const DELETE = endpoint({
  summary: "Give a failed job up",
  access: "admin",
  params: z.object({ id: idSchema }),
  handle: ({ viewer, params }) => settleJob(viewer, params.id, "discard_job"),
});
