// Converts between keys and ranks in a list that is merged with its parts. No item is in two of them.
import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { HIGHEST_KEY, KEY_BYTES, LOWEST_KEY, type Key } from "@/lib/platform/ids/key";
import type { PreparedSql } from "@/lib/platform/postgres/prepared";
import { preparedSql } from "./database";
import { directoryAt, nameOfSlice, type PinnedSlice } from "./directory";
import { serverState } from "./host";
import { pinsIn, totalAt, type MergedPin } from "./merged-pins";
import type { Pin } from "./pins";
import { countKeys, keysBetween, type Run } from "./ranks";
import { atPin, byKey, paramsFor, type Direction } from "./sql";
import { tuning } from "./tuning";

const MAX_CACHED_KEYS = 500_000;
const KEY_LENGTH = KEY_BYTES * 2;

/** The merged keys from rank `from` up to `to`, ascending. */
export async function mergedKeysBetween(pin: MergedPin, from: number, to: number): Promise<Run> {
  const pins = pinsIn(pin).filter(({ size }) => size > 0);
  if (pins.length <= 1 || from >= to) return keysBetween(pins[0] ?? pin, from, to);

  const total = totalAt(pin);
  const [direction, offset] =
    from <= total - to ? (["asc", from] as const) : (["desc", total - to] as const);
  const keys = await (offset <= tuning().nearEnd
    ? readNearEnd(pins, direction, offset, to - from)
    : readDeep(pins, from, to));
  return { keys, source: "postgres" };
}

export async function countMergedKeys(
  pin: MergedPin,
  comparison: "<" | "<=",
  key: Key,
): Promise<number> {
  let count = 0;
  for (const one of pinsIn(pin)) count += await countKeys(one, comparison, key);
  return count;
}

const SELECT_END = { asc: prepareEnd("asc"), desc: prepareEnd("desc") };

function prepareEnd(direction: Direction): PreparedSql<{ hex: Key }> {
  const part = { list: { id: sql`lists.id` }, version: sql`part.version` };
  const [live, removedSince] = atPin(part, sql`true`);
  return preparedSql(`merged_end_${direction}`, (isPlanKept) => {
    const { param } = paramsFor(isPlanKept);
    const [offset, limit] = [param("offset", "int"), param("limit", "int")];
    const ids = param("ids", "uuid[]");
    return sql`
      select encode(key, 'hex') as hex
      from unnest(${ids}, ${param("versions", "bigint[]")}, ${param("highs", "text[]")}) as part (id, version, high)
        join lists using (id),
        lateral (
          (select key from entries where ${live} and key <= decode(part.high, 'hex')
            ${byKey(direction)} limit ${offset} + ${limit})
          union all (select key from entries where ${removedSince})
        ) as keys
      where lists.id = any(${ids}::uuid[])
      ${byKey(direction)} offset ${offset} limit ${limit}`;
  });
}

async function readNearEnd(
  pins: Pin[],
  direction: Direction,
  offset: number,
  limit: number,
): Promise<Key[]> {
  const found = await SELECT_END[direction]({
    ...{ offset, limit, ids: pins.map(({ list }) => list.id) },
    ...{ versions: pins.map(({ version }) => version), highs: pins.map(({ high }) => high) },
  });
  return found.map(({ hex }) => hex).sort();
}

/** Each slice's keys as one string, which takes half the memory of an array. */
export const keysOfSlices = serverState(
  "lists.keys",
  () =>
    new LRUCache<string, string, { pin: Pin; slice: PinnedSlice }>({
      maxSize: MAX_CACHED_KEYS,
      sizeCalculation: (keys) => keys.length / KEY_LENGTH + 10,
      ignoreFetchAbort: true,
      async fetchMethod(_name, _stale, { context: { pin, slice } }) {
        return (await keysBetween(pin, slice.rank, slice.rank + slice.size)).keys.join("");
      },
    }),
);

/** The ranks of one list that may hold the wanted keys. All its keys below `next` come before those. */
interface Candidates {
  next: number;
  end: number;
  keyAt(rank: number): Key;
}

async function readDeep(pins: Pin[], from: number, to: number): Promise<Key[]> {
  const directories = await Promise.all(pins.map(directoryAt));
  const [low, high] = boundsOf(directories, from, to);
  const lists: Candidates[] = [];
  for (const [at, pin] of pins.entries())
    lists.push(await loadCandidates(pin, directories[at] ?? [], low, high));

  skipKeys(lists, from - lists.reduce((sum, { next }) => sum + next, 0));
  const keys = lists.flatMap(({ next, end, keyAt }) =>
    Array.from({ length: Math.min(to - from, end - next) }, (_, at) => keyAt(next + at)),
  );
  return keys.sort().slice(0, to - from);
}

/** Two keys that the wanted ranks lie between, as far as the directories tell. */
function boundsOf(directories: PinnedSlice[][], from: number, to: number): [Key, Key] {
  const heads = directories.flatMap((slices) => slices.map(({ head }) => head)).sort();
  const sumAt = (key: Key, count: (holding: PinnedSlice) => number): number =>
    directories.reduce((sum, slices) => {
      const holding = slices.findLast(({ head }) => head <= key);
      return sum + (holding ? count(holding) : 0);
    }, 0);
  const mostBelow = (key: Key): number =>
    sumAt(key, ({ head, rank, size }) => (head === key ? rank : rank + size));
  return [
    heads.findLast((key) => mostBelow(key) <= from) ?? LOWEST_KEY,
    heads.find((key) => sumAt(key, ({ rank }) => rank) >= to) ?? HIGHEST_KEY,
  ];
}

async function loadCandidates(
  pin: Pin,
  directory: PinnedSlice[],
  low: Key,
  high: Key,
): Promise<Candidates> {
  const loaded: (PinnedSlice & { keys: string })[] = [];
  for (const slice of directory.filter(({ head, end }) => end > low && head < high)) {
    const keys = await keysOfSlices().forceFetch(nameOfSlice(pin, slice), {
      context: { pin, slice },
    });
    loaded.push({ ...slice, keys });
  }
  const next = directory.find(({ end }) => end > low)?.rank ?? pin.size;
  return {
    next,
    end: loaded.reduce((sum, { size }) => sum + size, next),
    keyAt(wanted) {
      const { keys = "", rank = 0 } = loaded.findLast((slice) => slice.rank <= wanted) ?? {};
      return keys.slice((wanted - rank) * KEY_LENGTH, (wanted - rank + 1) * KEY_LENGTH);
    },
  };
}

/** Passes the `count` lowest keys. Of equal steps in all the lists, the one that ends lowest is safe to take. */
function skipKeys(lists: Candidates[], count: number): void {
  for (let left = count; left > 0;) {
    const share = Math.max(Math.floor(left / lists.length), 1);
    const steps = lists.flatMap((list) => {
      const length = Math.min(share, list.end - list.next);
      return length > 0 ? { list, length, last: list.keyAt(list.next + length - 1) } : [];
    });
    const { list, length } = steps.reduce((a, b) => (a.last < b.last ? a : b));
    list.next += length;
    left -= length;
  }
}
