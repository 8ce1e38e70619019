import { z } from "zod";
import { byId } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";

/** What a viewer gets for one item. An item that is not shown still keeps its slot. */
export type Slot<Value> =
  { state: "live"; value: Value } | { state: "gone" | "hidden"; remains?: Partial<Value> };

export type Item<Value> = { id: Id; position: number | null } & Slot<Value>;

export interface Day {
  /** As in 2024-05-01. */
  day: string;
  count: number;
}

/** The answer of every list. With `since`, and in a feed, positions and page numbers are null. */
export interface Page<Value> {
  items: Item<Value>[];
  /** The list's id, for a dog-ear and for hints. */
  list: string;
  /** The ids of the parts that are merged in for this viewer, if there are any. */
  parts?: string[];
  pin: string;
  /** Null in a feed, except with `since`. */
  total: number | null;
  page: number | null;
  pages: number | null;
  next: string | null;
  prev: string | null;
  calendar?: Day[];
}

export function itemSchema<Value>(value: z.ZodType<Value>): z.ZodType<Item<Value>> {
  const common = { id: z.string(), position: z.int().nullable() };
  const remains = z
    .looseObject({})
    .optional()
    .describe("The fields of its value that are others' items, such as a comment's `replies`.");
  return z.union([
    z.object({ ...common, state: z.literal("live"), value }),
    z.object({ ...common, state: z.enum(["gone", "hidden"]), remains }),
  ]) as z.ZodType<Item<Value>>;
}

export function pageSchema<Value>(value: z.ZodType<Value>): z.ZodType<Page<Value>> {
  return z.object({
    items: z.array(itemSchema(value)),
    list: z.string(),
    parts: z.array(z.string()).optional().describe("The lists that are merged in for you."),
    pin: z.string(),
    total: z.int().nullable(),
    page: z.int().nullable(),
    pages: z.int().nullable(),
    next: z.string().nullable(),
    prev: z.string().nullable(),
    calendar: z.array(z.object({ day: z.iso.date(), count: z.int() })).optional(),
  });
}

/** One slot for each id: gone unless it is among `present`. */
export function slotsFor<Value extends { id: Id }>(
  ids: Id[],
  present: Value[],
  isHidden: (value: Value) => boolean = () => false,
): Slot<Value>[] {
  const values = byId(present);
  return ids.map((id) => {
    const value = values.get(id);
    if (!value) return { state: "gone" };
    return isHidden(value) ? { state: "hidden" } : { state: "live", value };
  });
}

export function valueOf<Value>(slot: Slot<Value> | undefined): Value | undefined {
  return slot?.state === "live" ? slot.value : undefined;
}

export function valuesOf<Value>(slots: Slot<Value>[]): Value[] {
  return slots.flatMap((slot) => (slot.state === "live" ? [slot.value] : []));
}
