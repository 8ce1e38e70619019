import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/ids/id";
import { react } from "@/lib/reactions/react";

export const PUT = endpoint({
  summary: "Count that you have shared a post's link",
  access: "member",
  params: z.object({ id: idSchema }),
  handle: ({ viewer, params }) => react(viewer, "shares", params.id),
});
