// Counts what lies beyond a reader's marks, in many lists at once. No query reads more than a few slices a list.
import { sql, type SQL } from "drizzle-orm";
import type { Id } from "@/lib/platform/ids/id";
import type { Key } from "@/lib/platform/ids/key";
import { opaqueParam, unnestRows } from "@/lib/platform/postgres/fragments";
import { preparedSql, rows } from "./database";
import { host } from "./host";
import type { Mark } from "./marks";
import { sizeColumn } from "./peek";
import { bytes, queryKeys } from "./sql";
import { tuning } from "./tuning";

export interface SkippingMark extends Mark {
  /** The id of a list whose entries do not count. All of them must also be in `list`, with the same keys. */
  skipped?: string;
}

export interface Beyond {
  list: string;
  count: number;
  first: Id;
}

/** `first` is null if the count is 0, or if more than a slice of skipped entries follows the mark. */
type Glance = Omit<Beyond, "first"> & { first: Id | null };

/** How many live entries lie above each mark, and the first of them. A mark with none is left out. */
export async function beyond(marks: SkippingMark[]): Promise<Beyond[]> {
  const found: Beyond[] = [];
  const glances = await glanceBeyond(marks);
  for (const [at, mark] of marks.entries()) {
    let glance = glances[at];
    if (glance?.count && !glance.first)
      glance = await host().database.repeatableRead(() => searchBeyond(mark));
    if (glance?.first) found.push({ ...glance, first: glance.first });
  }
  return found;
}

/** Passes a long run of skipped entries, by a binary search for the last slice that has the whole count above it. */
async function searchBeyond(mark: SkippingMark): Promise<Glance | undefined> {
  let [nearest] = await glanceBeyond([mark]);
  let heads = await queryKeys(sql`
    select encode(head, 'hex') as hex from slices
    where list = ${mark.list} and head > ${bytes(mark.key)} order by head`);
  while (heads.length > 0 && !nearest?.first) {
    const middle = heads.length >> 1;
    const [glance] = await glanceBeyond([{ ...mark, key: heads[middle] as Key }]);
    const hasPassedSome = glance?.count !== nearest?.count;
    if (!hasPassedSome) nearest = glance;
    heads = hasPassedSome ? heads.slice(0, middle) : heads.slice(middle + 1);
  }
  return nearest;
}

const MARK = sql`decode(given.hex, 'hex')`;

// `reach` is at most from the head of one slice to the head of the next, and includes it.
const selectGlances = preparedSql<Glance>(
  "glances",
  sql`select given.list, (whole.count - skipped.count)::float8 as count, case when whole.count > skipped.count then (
      select item from lookup_entries_above(given.list, ${MARK}, skipped.reach) as next
      where not exists (select from lookup_latest_entry(given.skipped, next.item) where removed is null)
      order by key limit 1
    ) end as first
    from unnest(${opaqueParam("lists", "uuid[]")}, ${opaqueParam("skipped", "uuid[]")}, ${opaqueParam("keys", "text[]")})
        with ordinality as given (list, skipped, hex, index),
      lateral (select * from lookup_count_above(given.list, ${MARK}) offset 0) as whole,
      lateral (
        select count, least(count, ${opaqueParam("sliceSize", "int")}) + 1 as reach
        from (select * from lookup_count_above(given.skipped, ${MARK}) offset 0) as counted offset 0
      ) as skipped
    order by index`,
);

/** Gives one row for each mark, in the order given. */
function glanceBeyond(marks: SkippingMark[]): Promise<Glance[]> {
  return selectGlances({
    lists: marks.map(({ list }) => list),
    skipped: marks.map(({ skipped }) => skipped ?? null),
    keys: marks.map(({ key }) => key),
    sliceSize: tuning().sliceSize,
  });
}

/** The `count` that `beyond` gives, as a column. `list` and `skipped` are SQL for the ids of lists. */
export function countBeyondColumn(list: SQL, skipped: SQL, mark: SQL): SQL {
  return sql`(${countAbove(list, mark)} - ${countAbove(skipped, mark)})`;
}

const countAbove = (list: SQL, key: SQL): SQL =>
  sql`(select count from lookup_count_above(${list}, ${key}))`;

/** Each item's position in its list now, from 1 for the lowest key. It is null if the item is not there. */
export async function positionsOf(items: { list: string; item: Id }[]): Promise<(number | null)[]> {
  if (items.length === 0) return [];
  const wanted = unnestRows(items, {
    list: ["uuid", (it) => it.list],
    item: ["bigint", (it) => it.item],
    index: ["bigint", (_, index) => index],
  });
  const found = await rows<{ position: number | null }>(sql`
    select (
      select ${sizeColumn(sql`given.list`)} - ${countAbove(sql`given.list`, sql`own.key`)}
      from lookup_latest_entry(given.list, given.item) as own where own.removed is null
    )::float8 as position from ${wanted} order by index`);
  return found.map(({ position }) => position);
}
