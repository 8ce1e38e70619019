import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/ids/id";
import { settleJob } from "@/lib/jobs/failed-jobs";

export const POST = endpoint({
  summary: "Try a failed job again now",
  access: "admin",
  params: z.object({ id: idSchema }),
  handle: ({ viewer, params }) => settleJob(viewer, params.id, "retry_job"),
});
