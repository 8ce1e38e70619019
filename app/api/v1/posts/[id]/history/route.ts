import { endpoint } from "@/lib/http/endpoint";
import { getHistory, historyQuerySchema, historySchema } from "@/lib/posts/history";

export const GET = endpoint({
  summary: "One version of a post, and how it differs from the one before",
  access: "anyone",
  params: historyQuerySchema,
  answer: historySchema,
  handle: ({ viewer, params }) => getHistory(viewer, params),
});
