import { sql, type SQL } from "drizzle-orm";
import type { Key } from "@/lib/platform/ids/key";
import { isDistributed, rows } from "./database";
import { host } from "./host";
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
  const query = selectCount(conditionsFor(arrivals, sql`true`));
  const [row] = await inOneGo(arrivals, () => rows<{ count: number }>(query));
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
  return inOneGo(arrivals, () => queryKeys(query));
}

/** Citus takes a query on several lists apart, and runs each piece by itself. */
const isTakenApart = ({ since, pin }: Arrivals): boolean =>
  isDistributed() && since.parts.length + pin.parts.length > 0;

/** An entry that is removed between two pieces of a query must be in just one of them. */
function inOneGo<T>(arrivals: Arrivals, read: () => Promise<T>): Promise<T> {
  return isTakenApart(arrivals) ? host().database.repeatableRead(read) : read();
}

function changedLists({ since, pin }: Arrivals): Pin[] {
  return pinsIn(pin).filter(({ list, version }) => version > stateAt(since, list).version);
}

/** An entry added since a pin is either above that pin's high key or late. Each has its index. */
function conditionsFor(arrivals: Arrivals, filter: SQL): SQL[] {
  const isNew = sql`${filter} and not exists (${selectEarlierEntry(arrivals)})`;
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
function selectEarlierEntry(arrivals: Arrivals): SQL {
  const departures = pinsIn(arrivals.since).map(
    ({ list, version }) =>
      sql`select item from entries where list = ${list.id} and added <= ${version} and removed > ${version}`,
  );
  // No worker has all these lists. An offset makes Citus fetch the departures first, and send them along.
  const apart = isTakenApart(arrivals) ? sql`offset 0` : sql``;
  return sql`
    select from (${sql.join(departures, sql` union all `)} ${apart}) as earlier where earlier.item = entries.item`;
}
