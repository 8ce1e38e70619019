import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { HIGHEST_KEY, type Key } from "@/lib/platform/ids/key";
import { preparedSql, rows } from "./database";
import { host, serverState } from "./host";
import type { Pin } from "./pins";
import { sliceStamp } from "./slice-cache";
import { headOfSliceHolding } from "./slices";
import { bytes, paramsFor } from "./sql";

/** A slice's range of keys, and how many of a pin's entries lie in it. */
export interface PinnedSlice {
  head: Key;
  /** The first key past it. */
  end: Key;
  /** How many of the pin's entries come before it. */
  rank: number;
  size: number;
  /** Set if the stored slice is exactly these entries, so that its copy in Redis may answer. */
  stamp: string | null;
}

type Counted = Pick<PinnedSlice, "head" | "size" | "stamp">;

const MAX_CACHED_SLICES = 100_000;

export const directories = serverState(
  "lists.directories",
  () =>
    new LRUCache<string, PinnedSlice[], Pin>({
      maxSize: MAX_CACHED_SLICES,
      sizeCalculation: (slices) => slices.length + 1,
      // A reader who is waiting still gets the directory if it is evicted while it loads.
      ignoreFetchAbort: true,
      fetchMethod: (_name, _stale, { context: pin }) => loadDirectory(pin),
    }),
);

/** The pin's entries, as runs in key order. Later writes move the slices, but these stay true. */
export function directoryAt(pin: Pin): Promise<PinnedSlice[]> {
  const name = `${pin.epoch}:${pin.list.id}:${pin.version}:${pin.high}`;
  host().countLookup("directory", directories().has(name));
  return directories().forceFetch(name, { context: pin });
}

/**
 * Takes today's slices, adds back what was removed since the pin, and subtracts the late entries
 * added since. It is one statement, so that all three are read at one moment.
 */
function countCorrected(pin: Pin): Promise<Counted[]> {
  const { list, version } = pin;
  return rows<Counted>(sql`
    with corrections as (
      select key, 1 as change from entries
      where list = ${list.id} and removed > ${version} and added <= ${version}
      union all
      select key, -1 from entries
      where list = ${list.id} and late and removed is null and added > ${version}
        and key <= ${bytes(pin.high)}
    ), counts as (
      select head as key, size, case when version <= ${version} then ${sliceStamp} end as stamp
      from slices where list = ${list.id}
      union all
      select ${headOfSliceHolding(sql`corrections.key`, sql`list = ${list.id}`)}, change, null
      from corrections
    )
    select encode(key, 'hex') as head, sum(size)::int as size,
      case when count(*) = 1 then min(stamp) end as stamp
    from counts group by key order by key`);
}

// The slices come as one string, because the driver spends longer on a few hundred rows than Postgres does.
const selectCurrent = preparedSql<{ slices: string | null }>("current_slices", (isPlanKept) => {
  const { param } = paramsFor(isPlanKept);
  return sql`
    select (
      select string_agg(concat_ws(' ', encode(head, 'hex'), size, ${sliceStamp}), ',' order by head)
      from slices where list = ${param("id", "uuid")}
    ) as slices
    from lists where id = ${param("id", "uuid")} and version = ${param("version", "bigint")}`;
});

/** Gives undefined if the list has changed since the pin. Most pins are read before it does. */
async function countIfCurrent({ list, version }: Pin): Promise<Counted[] | undefined> {
  const [row] = await selectCurrent({ id: list.id, version });
  return row?.slices?.split(",").map((slice) => {
    const [head = "", size, stamp = null] = slice.split(" ");
    return { head, size: Number(size), stamp };
  });
}

/** Like `directoryAt`, but always asks Postgres. */
export async function loadDirectory(pin: Pin): Promise<PinnedSlice[]> {
  const counted = (await countIfCurrent(pin)) ?? (await countCorrected(pin));

  let rank = 0;
  const slices = counted.map(({ head, size: count, stamp }, index): PinnedSlice => {
    // Appends since the pin sort after all of its entries, so the pin's size cuts them off.
    const size = Math.min(count, pin.size - rank);
    rank += size;
    return { head, end: counted[index + 1]?.head ?? HIGHEST_KEY, rank: rank - size, size, stamp };
  });
  if (rank < pin.size)
    throw new Error(`List ${pin.list.name} is damaged. Run: dogear check --repair`);
  return slices.filter((slice) => slice.size > 0);
}

/** A name for a cache. The slice has the same entries wherever it has this name. */
export function nameOfSlice({ epoch, list, version }: Pin, { head, stamp }: PinnedSlice): string {
  return `${epoch}:${list.id}:${head}:${stamp ?? version}`;
}
