import { z } from "zod";
import { pollSchema } from "@/lib/content/polls/poll";
import { choiceSchema, vote } from "@/lib/content/polls/vote";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/platform/ids/id";

export const PUT = endpoint({
  summary: "Vote in a post's poll, or change your vote",
  access: "member",
  params: z.object({ id: idSchema }),
  body: json(z.strictObject({ options: choiceSchema })),
  answer: z.object({ poll: pollSchema }),
  handle: async ({ viewer, params, body }) => ({
    poll: await vote(viewer, params.id, body.options),
  }),
});
