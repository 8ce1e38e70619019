// Counts what lies beyond a reader's marks, in many lists at once. No query reads more than a few slices a list.
import { sql, type SQL } from "drizzle-orm";
import type { Id } from "@/lib/platform/ids/id";
import { HIGHEST_KEY, type Key } from "@/lib/platform/ids/key";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { rows } from "./database";
import { host } from "./host";
import type { Mark } from "./marks";
import { sizeColumn } from "./peek";
import { bytes, partitionHint, queryKeys } from "./sql";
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
      glance = await host().database.snapshot(() => searchBeyond(mark));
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

/** Gives one row for each mark, in the order given. */
function glanceBeyond(marks: SkippingMark[]): Promise<Glance[]> {
  const wanted = unnestRows(marks, {
    list: ["uuid", (it) => it.list],
    skipped: ["uuid", (it) => it.skipped ?? null],
    hex: ["text", (it) => it.key],
    index: ["bigint", (_, index) => index],
  });
  const isOf = (column: "list" | "skipped"): SQL => {
    const lists = marks.flatMap(({ [column]: id }) => (id ? { id } : []));
    return sql`list = given.${sql.raw(column)} and ${partitionHint(sql`list`, lists)}`;
  };
  // The limit reaches from the head of one slice to the head of the next, and includes it.
  return rows(sql`
    select given.list, counted.count::float8, case when counted.count > 0 then (
      select item from (
        select key, item from entries where ${isAboveMark(isOf("list"))}
        order by key limit ${tuning().sliceSize + 1}
      ) as next
      where not exists (
        select from entries where ${isOf("skipped")} and removed is null and key = next.key offset 0)
      order by key limit 1
    ) end as first
    from ${wanted}, lateral (
      select ${countAboveMark(isOf("list"))} - ${countAboveMark(isOf("skipped"))} as count offset 0
    ) as counted
    order by index`);
}

/** The `count` that `beyond` gives, as a column. `list` and `skipped` are SQL for the ids of lists. */
export function countBeyondColumn(list: SQL, skipped: SQL, mark: SQL): SQL {
  const countIn = (id: SQL): SQL => countAboveMark(sql`list = ${id}`, mark);
  return sql`(${countIn(list)} - ${countIn(skipped)})`;
}

/** Each item's position in its list now, from 1 for the lowest key. It is null if the item is not there. */
export async function positionsOf(items: { list: string; item: Id }[]): Promise<(number | null)[]> {
  if (items.length === 0) return [];
  const wanted = unnestRows(items, {
    list: ["uuid", (it) => it.list],
    item: ["bigint", (it) => it.item],
    index: ["bigint", (_, index) => index],
  });
  const above = countAboveMark(sql`list = given.list`, sql`own.key`);
  const found = await rows<{ position: number | null }>(sql`
    select (
      select ${sizeColumn(sql`given.list`)} - ${above} from entries as own
      where own.list = given.list and own.item = given.item and own.removed is null
    )::float8 as position from ${wanted} order by index`);
  return found.map(({ position }) => position);
}

const isAboveMark = (isOfList: SQL, mark = MARK): SQL =>
  sql`${isOfList} and removed is null and key > ${mark}`;

/** Counts the rest of the mark's slice, and adds the sizes of the later slices. */
function countAboveMark(isOfList: SQL, mark = MARK): SQL {
  return sql`(
    select later.size + (select count(*) from entries where ${isAboveMark(isOfList, mark)} and key < later.head)
    from (
      select coalesce(sum(size), 0) as size,
        coalesce((array_agg(head order by head))[1], ${bytes(HIGHEST_KEY)}) as head
      from slices where ${isOfList} and head > ${mark}
    ) as later)`;
}
