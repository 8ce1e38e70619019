import { z } from "zod";
import { idSchema } from "@/lib/platform/ids/id";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { timeSchema } from "@/lib/platform/validation";
import type { Direction } from "./sql";

/** Every order is a list's keys, read one way or the other. */
export const DIRECTIONS = {
  oldest: "asc",
  newest: "desc",
  active: "desc",
  hot: "desc",
  relevance: "desc",
} as const satisfies Record<string, Direction>;

export type Order = keyof typeof DIRECTIONS;
export type Orders = readonly [Order, ...Order[]];

const STARTS = ["page", "around", "date", "cursor", "since"] as const;
const BAD_LIMIT = `must be a whole number from 1 to ${MAX_PAGE_SIZE}`;

/** A bare day stands for its first instant in UTC. */
export const dateSchema = z
  .string()
  .transform((text) => (/^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00:00Z` : text))
  .pipe(timeSchema);

const querySchema = z.object({
  limit: z
    .string()
    .regex(/^\d+$/, BAD_LIMIT)
    .transform(Number)
    .refine((limit) => limit >= 1 && limit <= MAX_PAGE_SIZE, BAD_LIMIT)
    .default(DEFAULT_PAGE_SIZE)
    .describe(`Items a page, from 1 to ${MAX_PAGE_SIZE}. The default is ${DEFAULT_PAGE_SIZE}.`),
  pin: z.string().optional().describe("Read the list as it was at this pin, instead of now."),
  page: z
    .string()
    .regex(/^(0*[1-9]\d*|last)$/, 'must be a whole number from 1, or "last"')
    .transform((page) => (page === "last" ? Infinity : Number(page)))
    .optional()
    .describe("A page number, or `last`. Past the end gives the last page."),
  around: idSchema.optional().describe("The page that holds this item, or where it stood."),
  date: dateSchema.optional().describe("The page that holds the first item at or past this time."),
  cursor: z.string().optional().describe("A `next` or `prev` from an earlier answer."),
  since: z.string().optional().describe("A pin: only the items that arrived after it."),
  calendar: z
    .string()
    .regex(/^-?\d{1,3}$/, "must be a zone's offset from UTC in minutes, such as 0 or -300")
    .transform(Number)
    .optional()
    .describe("Adds the pin's count for each day, in the zone this many minutes east of UTC."),
});

export type ListQuery = z.output<typeof querySchema> & { order: Order };

/** The query that every list takes. The first of `orders` is the default. */
export function listQuerySchema(orders: Orders): z.ZodType<ListQuery> {
  const order = z.enum(orders, `must be one of: ${orders.join(", ")}`).default(orders[0]);
  return querySchema.extend({ order }).superRefine((query, context) => {
    const [first, second] = STARTS.filter((name) => query[name] !== undefined);
    if (!second) return;
    context.addIssue({ code: "custom", path: [second], message: `cannot be used with ${first}` });
  });
}
