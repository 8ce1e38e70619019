import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time";
import { rows } from "./database";
import { directoryAt, nameOfSlice, type PinnedSlice } from "./directory";
import { serverState } from "./host";
import type { Day } from "./page";
import type { Pin } from "./pins";
import { isWithin } from "./ranks";
import { atPin } from "./sql";

const MAX_CACHED_HOURS = 1_000_000;

/** Hours since 1970 and their counts, in turn, ascending. */
type Hours = Uint32Array;

export const hoursOfSlices = serverState(
  "lists.hours",
  () =>
    new LRUCache<string, Hours, { pin: Pin; slice: PinnedSlice }>({
      maxSize: MAX_CACHED_HOURS,
      sizeCalculation: (hours) => hours.length / 2 + 20,
      ignoreFetchAbort: true,
      fetchMethod: (_name, _stale, { context }) => countHours(context.pin, context.slice),
    }),
);

/**
 * How many of these pins' items fall on each day, ascending, in a zone `offsetMinutes` east of UTC. Each
 * slice is counted once, so after a write only the slice that changed is counted again.
 */
export async function calendarAt(
  pins: Pin[],
  offsetMinutes: number,
  opensAt?: Date,
): Promise<Day[]> {
  const counts = new Map<number, number>();
  const slices = await Promise.all(
    pins.map(async (pin) => (await directoryAt(pin)).map((slice) => ({ pin, slice }))),
  );
  for (const context of slices.flat()) {
    const hours = await hoursOfSlices().forceFetch(nameOfSlice(context.pin, context.slice), {
      context,
    });
    for (let at = 0; at < hours.length; at += 2) {
      const day = Math.floor(((hours[at] ?? 0) * HOUR_MS + offsetMinutes * 60_000) / DAY_MS);
      counts.set(day, (counts.get(day) ?? 0) + (hours[at + 1] ?? 0));
    }
  }
  if (opensAt)
    dateOpening(counts, Math.floor((opensAt.getTime() + offsetMinutes * 60_000) / DAY_MS));

  return [...counts]
    .sort(([a], [b]) => a - b)
    .map(([day, count]) => ({ day: new Date(day * DAY_MS).toISOString().slice(0, 10), count }));
}

/** An opening post is keyed at 1970. It moves to its own day, or to the first reply's if that is earlier. */
function dateOpening(counts: Map<number, number>, openingDay: number): void {
  const [first, second = openingDay] = counts.keys();
  if (first === undefined || first > 0 || counts.get(first) !== 1) return;
  const day = Math.min(openingDay, second);
  counts.delete(first);
  counts.set(day, (counts.get(day) ?? 0) + 1);
}

async function countHours(pin: Pin, slice: PinnedSlice): Promise<Hours> {
  const [live, removedSince] = atPin(pin, isWithin(pin, slice));
  const counted = await rows<{ hour: number; count: number }>(sql`
    select (('x' || encode(substring(key for 6), 'hex'))::bit(48)::bigint / ${HOUR_MS})::int as hour,
      count(*)::int as count
    from (select key from entries where ${live} union all select key from entries where ${removedSince}) as keys
    group by 1 order by 1`);
  return Uint32Array.from(counted.flatMap(({ hour, count }) => [hour, count]));
}
