import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { refuseUnlessReady } from "@/lib/platform/process/readiness";

export const GET = endpoint({
  summary: "Whether this process should be sent requests",
  access: "public",
  throttle: "none",
  answer: z.object({ status: z.literal("ready") }),
  async handle() {
    await refuseUnlessReady();
    return { status: "ready" } as const;
  },
});
