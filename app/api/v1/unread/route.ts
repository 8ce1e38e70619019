import { getReading, readingSchema, unreadQuerySchema } from "@/lib/discovery/dog-ears/unread";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "How many posts of some threads are unread, and the first of them",
  access: "anyone",
  params: unreadQuerySchema,
  answer: readingSchema,
  handle: ({ viewer, params }) => getReading(viewer, params.threads),
});
