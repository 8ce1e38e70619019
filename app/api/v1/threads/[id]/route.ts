import { z } from "zod";
import { getThread } from "@/lib/forums/present-threads";
import { threadSchema } from "@/lib/forums/view";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/ids/id";

export const GET = endpoint({
  summary: "A thread",
  access: "anyone",
  params: z.object({ id: idSchema }),
  answer: z.object({ thread: threadSchema }),
  handle: async ({ params }) => ({ thread: await getThread(params.id) }),
});
