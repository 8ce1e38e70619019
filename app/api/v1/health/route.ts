import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { pingDatabase } from "@/lib/platform/postgres/database";

export const GET = endpoint({
  summary: "Whether the site can serve",
  access: "public",
  throttle: "none",
  answer: z.object({ status: z.literal("ok") }),
  async handle() {
    await pingDatabase();
    return { status: "ok" } as const;
  },
});
