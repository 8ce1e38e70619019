// One page by one scheme, as a plain paged API, so that `dogear audit` has something to fail on.
import { z } from "zod";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { PAGE_SIZE, SCHEMES } from "./names";
import { SCHEME } from "./schemes";
import { getTimeline, timelineIdSchema } from "./timeline";

export const schemeQuerySchema = z.object({
  id: timelineIdSchema,
  scheme: z.enum(SCHEMES),
  cursor: z.string().optional().describe("An earlier `next`. For `offset` it is the page number."),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(PAGE_SIZE),
});

export const schemePageSchema = z.object({
  items: z.array(z.object({ id: z.string() })),
  next: z.string().nullable(),
});

export async function readSchemePage(
  query: z.output<typeof schemeQuerySchema>,
): Promise<z.output<typeof schemePageSchema>> {
  const { id, scheme, cursor, limit } = query;
  const { prefetch } = await getTimeline(id);
  const { ids, next } = await SCHEME[scheme].older({ timeline: id, limit, prefetch }, cursor);
  return { items: ids.map((id) => ({ id })), next };
}
