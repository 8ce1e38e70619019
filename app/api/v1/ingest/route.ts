import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_INGEST_BYTES } from "@/lib/platform/limits";
import { ingest, ingestResultSchema } from "@/lib/records/ingest";

export const POST = endpoint({
  summary: "Add records, all or nothing",
  access: "admin",
  body: {
    mediaType: "application/x-ndjson",
    maxBytes: MAX_INGEST_BYTES,
    schema: z.string().describe("One record a line, each a JSON object."),
    parse: (text) => text,
  },
  answer: ingestResultSchema,
  handle: ({ body }) => ingest(body),
});
