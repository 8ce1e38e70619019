import { sql, type SQL } from "drizzle-orm";
import type { Key } from "@/lib/platform/ids/key";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { rows } from "./database";
import { pinsIn, stateAt, type MergedPin } from "./merged-pins";
import type { Pin } from "./pins";
import { atPin, bytes, queryKeys, selectCount, selectKeys, type Direction } from "./sql";

/** The items that are in the list at `pin` and were not at `since`. */
export interface Arrivals {
  since: MergedPin;
  pin: MergedPin;
}

export async function countArrivals(arrivals: Arrivals): Promise<number> {
  // Most polls find nothing new.
  if (changedLists(arrivals).length === 0) return 0;
  const [row] = await rows<{ count: number }>(selectCount(conditionsFor(arrivals, sql`true`)));
  return row?.count ?? 0;
}

export async function readArrivals(
  arrivals: Arrivals,
  { direction, after, limit }: { direction: Direction; after: Key | undefined; limit: number },
): Promise<Key[]> {
  if (changedLists(arrivals).length === 0) return [];
  const isPast = sql.raw(direction === "asc" ? ">" : "<");
  const isAhead = after ? sql`key ${isPast} ${bytes(after)}` : sql`true`;
  const query = selectKeys(conditionsFor(arrivals, isAhead), { direction, offset: 0, limit });
  return queryKeys(query);
}

function changedLists({ since, pin }: Arrivals): Pin[] {
  return pinsIn(pin).filter(({ list, version }) => version > stateAt(since, list).version);
}

/** An entry added since a pin is either above that pin's high key or late. Each has its index. */
function conditionsFor(arrivals: Arrivals, filter: SQL): SQL[] {
  const isNew = sql`${filter} and not exists (${selectEarlierEntry(arrivals.since)})`;
  return changedLists(arrivals).flatMap((pin) => {
    const { version, high } = stateAt(arrivals.since, pin.list);
    const [live, removedSince] = atPin(pin, sql`added > ${version} and ${isNew}`);
    return [
      sql`${live} and key > ${bytes(high)}`,
      sql`${live} and key <= ${bytes(high)} and late`,
      removedSince,
    ];
  });
}

/** An item that was there at the pin has only moved: within its list, or between a list and its parts. */
function selectEarlierEntry(since: MergedPin): SQL {
  const wasIn = (list: SQL, version: SQL): SQL => sql`
    select from entries as earlier
    where earlier.list = ${list} and earlier.item = entries.item
      and earlier.added <= ${version} and earlier.removed > ${version}`;
  if (since.parts.length === 0) return wasIn(sql`${since.list.id}`, sql`${since.version}`);
  const pins = unnestRows(pinsIn(since), {
    id: ["uuid", ({ list }) => list.id],
    version: ["bigint", ({ version }) => version],
  });
  return sql`select from ${pins}, lateral (${wasIn(sql`given.id`, sql`given.version`)} offset 0) as entry`;
}
