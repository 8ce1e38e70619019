import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { unsubscribe } from "@/lib/notifications/choices";

export const POST = endpoint({
  summary: "Stop an account's mail, with the key that each mail carries",
  access: "anyone",
  params: z.object({ key: z.string() }),
  handle: ({ params }) => unsubscribe(params.key),
});
