// Converts between keys and ranks at a pin. A rank counts from 0 at the lowest key.
import { sql, type SQL } from "drizzle-orm";
import type { Id } from "@/lib/platform/ids/id";
import type { Key } from "@/lib/platform/ids/key";
import type { PreparedSql } from "@/lib/platform/postgres/prepared";
import { preparedSql, rows } from "./database";
import { directoryAt, loadDirectory, type PinnedSlice } from "./directory";
import { pinsIn, type MergedPin } from "./merged-pins";
import type { Pin } from "./pins";
import { readCachedSlice } from "./slice-cache";
import { atPin, bytes, paramsFor, selectCount, selectKeys, type Direction } from "./sql";

export type Source = "redis" | "postgres";

export interface Run {
  keys: Key[];
  /** "redis" only if every key came from there. */
  source: Source;
}

/** The keys from rank `from` up to `to`, ascending. */
export async function keysBetween(pin: Pin, from: number, to: number): Promise<Run> {
  if (from >= to) return { keys: [], source: "postgres" };
  return keysIn(await directoryAt(pin), pin, from, to);
}

/** Like `keysBetween`, but neither reads nor fills any cache. The lab measures a cold read with it. */
export async function uncachedKeysBetween(pin: Pin, from: number, to: number): Promise<Run> {
  const directory = (await loadDirectory(pin)).map((slice) => ({ ...slice, stamp: null }));
  return keysIn(directory, pin, from, to);
}

async function keysIn(directory: PinnedSlice[], pin: Pin, from: number, to: number): Promise<Run> {
  const slices = directory.filter(({ rank, size }) => rank < to && from < rank + size);
  const runs = await Promise.all(
    slices.map((slice) =>
      readSlice(pin, slice, Math.max(from - slice.rank, 0), Math.min(to - slice.rank, slice.size)),
    ),
  );
  return {
    keys: runs.flatMap((run) => run.keys),
    source: runs.every((run) => run.source === "redis") ? "redis" : "postgres",
  };
}

async function readSlice(pin: Pin, slice: PinnedSlice, from: number, to: number): Promise<Run> {
  const { list, epoch, version, high } = pin;
  const { head, end, stamp, size } = slice;
  const cached = stamp && (await readCachedSlice({ epoch, list: list.id, head, stamp }, from, to));
  if (cached) return { keys: cached, source: "redis" };

  // The offset is counted from whichever end of the slice is nearer.
  const direction = from <= size - to ? "asc" : "desc";
  const window = { direction, offset: Math.min(from, size - to), limit: to - from } as const;
  // A ranked list is mostly removed entries, and how best to pass them depends on the pin's age.
  const found = await (list.ranked
    ? rows<{ hex: Key }>(selectKeys(atPin(pin, isWithin(pin, slice)), window))
    : SELECT_WINDOW[direction]({ list: list.id, version, high, head, end, ...window }));
  return { keys: found.map((row) => row.hex).sort(), source: "postgres" };
}

const SELECT_WINDOW = { asc: prepareWindow("asc"), desc: prepareWindow("desc") };

function prepareWindow(direction: Direction): PreparedSql<{ hex: Key }> {
  return preparedSql(`slice_window_${direction}`, (isPlanKept) => {
    const { param, keyParam } = paramsFor(isPlanKept);
    const pin = { list: { id: param("list", "uuid") }, version: param("version", "bigint") };
    const isInSlice = sql`key >= ${keyParam("head")} and key < ${keyParam("end")}
      and key <= ${keyParam("high")}`;
    const window = { direction, offset: param("offset", "int"), limit: param("limit", "int") };
    return selectKeys(atPin(pin, isInSlice), window);
  });
}

/** How many of the pin's keys are below `key`, or at most `key`. It need not be one of them. */
export async function countKeys(pin: Pin, comparison: "<" | "<=", key: Key): Promise<number> {
  const slice = (await directoryAt(pin)).findLast(({ head }) => head <= key);
  if (!slice) return 0;
  const condition = sql`${isWithin(pin, slice)} and key ${sql.raw(comparison)} ${bytes(key)}`;
  const [row] = await rows<{ count: number }>(selectCount(atPin(pin, condition)));
  return slice.rank + (row?.count ?? 0);
}

/**
 * An item's key at the pin. Failing that, the last that it had before, or the first that it got after. What a
 * part has gained since the pin is left out, because the reader may have left its audience.
 */
export async function keyOfItem(pin: MergedPin, item: Id): Promise<Key | undefined> {
  const entries = pinsIn(pin).map(
    ({ list, version }) => sql`
      select key, added - ${version} as age, removed <= ${version} as had_left from entries
      where list = ${list.id} and item = ${item} and (${!list.whole} or added <= ${version})`,
  );
  const [row] = await rows<{ hex: Key }>(sql`
    select encode(key, 'hex') as hex from (${sql.join(entries, sql` union all `)}) as entries
    order by age > 0, had_left is true, abs(age) limit 1`);
  return row?.hex;
}

export function isWithin(pin: Pin, { head, end }: PinnedSlice): SQL {
  const isBeforeEnd = end <= pin.high ? sql`key < ${bytes(end)}` : sql`key <= ${bytes(pin.high)}`;
  return sql`key >= ${bytes(head)} and ${isBeforeEnd}`;
}
