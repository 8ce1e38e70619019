import { z } from "zod";
import { threadSchema } from "@/lib/content/forums/view";
import { findSimilarThreads } from "@/lib/discovery/search/similar-threads";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_QUERY_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";

export const GET = endpoint({
  summary: "A few threads whose titles are like this one",
  access: "anyone",
  params: z.object({ title: textUpTo(MAX_QUERY_CHARACTERS) }),
  answer: z.object({ threads: z.array(threadSchema) }),
  handle: async ({ viewer, params }) => ({
    threads: await findSimilarThreads(viewer, params.title),
  }),
});
