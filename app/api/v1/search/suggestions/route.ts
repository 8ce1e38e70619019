import { z } from "zod";
import { suggest, suggestionsSchema } from "@/lib/discovery/search/suggest";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_QUERY_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";

export const GET = endpoint({
  summary: "A few accounts, forums and tags whose names start as a text does",
  access: "anyone",
  params: z.object({ q: textUpTo(MAX_QUERY_CHARACTERS) }),
  answer: suggestionsSchema,
  handle: ({ viewer, params }) => suggest(viewer, params.q),
});
