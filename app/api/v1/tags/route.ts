import { z } from "zod";
import { findTags, tagViewSchema } from "@/lib/discovery/tags/find-tags";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_LISTED_TAGS, MAX_QUERY_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";

export const GET = endpoint({
  summary: `The ${MAX_LISTED_TAGS} most used tags`,
  access: "anyone",
  params: z.object({
    prefix: textUpTo(MAX_QUERY_CHARACTERS).default("").describe("Only tags that start with it."),
  }),
  answer: z.object({ tags: z.array(tagViewSchema) }),
  handle: async ({ params }) => ({ tags: await findTags(params.prefix, MAX_LISTED_TAGS) }),
});
