// A look at many lists as they are now, in one query, for a count or a preview.
import { sql, type SQL } from "drizzle-orm";
import { byId, chunks, groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf, type Key } from "@/lib/platform/ids/key";
import { isAmongIds, unnestRows } from "@/lib/platform/postgres/fragments";
import type { PreparedSql } from "@/lib/platform/postgres/prepared";
import { preparedSql, rows } from "./database";
import { forAudience, type Entry, type List } from "./list";
import {
  byKey,
  bytes,
  isAmongLists,
  joinLists,
  paramsFor,
  partitionHint,
  queryKeys,
  type Direction,
  type Span,
} from "./sql";

interface State {
  size: number;
  version: number;
  horizon: number;
}

const UNWRITTEN: State = { size: 0, version: 0, horizon: 0 };

const selectStates = preparedSql<State & { id: string }>(
  "list_states",
  sql`select id, size::float8, version::float8, horizon::float8
    from lists where ${isAmongIds(sql`id`)}`,
);

/** Gives each list's state, in the order given. */
export async function statesOf(lists: List[]): Promise<State[]> {
  if (lists.length === 0) return [];
  const ids = lists.map((list) => list.id);
  const states = byId(await selectStates({ ids }));
  return ids.map((id) => states.get(id) ?? UNWRITTEN);
}

export async function sizesOf(lists: List[]): Promise<number[]> {
  return (await statesOf(lists)).map(({ size }) => size);
}

/** A list's size as a column, which saves a round trip. `listId` is SQL for a list's id. */
export function sizeColumn(listId: SQL): SQL<number> {
  return sql`coalesce((select size from lookup_state(${listId})), 0)`.mapWith(Number);
}

export function versionColumn(listId: SQL): SQL {
  return sql`coalesce((select version from lookup_state(${listId})), 0)`;
}

/** Selects the `item` and `key` of a list's last entry, for a lateral join. `listId` is SQL for a list's id. */
export function selectLastEntry(listId: SQL): SQL {
  return sql`select item, key from lookup_last_entry(${listId})`;
}

/** The first keys of each list, in the order given. */
export async function firstKeysOf(
  lists: List[],
  direction: Direction,
  limit: number,
): Promise<Key[][]> {
  if (lists.length === 0) return [];
  const found = await rows<{ id: string; hex: Key }>(sql`
    select id, encode(key, 'hex') as hex from lists, lateral (
      select key from entries
      where list = id and ${partitionHint(sql`list`, lists)} and removed is null
      ${byKey(direction)} limit ${limit}
    ) as first
    where ${isAmongLists(lists)} ${byKey(direction)}`);
  const byList = groupBy(found, (row) => row.id);
  return lists.map(({ id }) => byList.get(id)?.map((row) => row.hex) ?? []);
}

function prepareMerge(direction: Direction): PreparedSql<{ hex: Key }> {
  return preparedSql(`merge_${direction}`, (isPlanKept) => {
    const { param, keyParam } = paramsFor(isPlanKept);
    const first = sql`${byKey(direction)} limit ${param("limit", "int")}`;
    return sql`
      select encode(key, 'hex') as hex from (
        select key from lists, lateral (
          select key from entries
          where list = id and removed is null
            and key > ${keyParam("above")} and key < ${keyParam("below")}
          ${first}
        ) as own
        where id = any(${param("ids", "uuid[]")}::uuid[]) ${first}
      ) as merged ${byKey(direction)}`;
  });
}
const MERGES = { asc: prepareMerge("asc"), desc: prepareMerge("desc") };

/** The first keys of a span, of all these lists together. */
export async function mergeKeys(lists: List[], span: Span): Promise<Key[]> {
  const found = await MERGES[span.direction]({ ...span, ids: lists.map((list) => list.id) });
  return found.map((row) => row.hex);
}

/** The live keys above `above` that each list has gained since a version of its own. */
export async function keysGained(
  since: { list: List; version: number }[],
  above: Key,
): Promise<Key[]> {
  const wanted = unnestRows(since, {
    id: ["uuid", (it) => it.list.id],
    version: ["bigint", (it) => it.version],
  });
  const lists = since.map(({ list }) => list);
  return queryKeys(sql`
    select encode(key, 'hex') as hex from ${wanted} ${joinLists(lists, sql`given.id`)}, lateral (
      select key from entries
      where list = lists.id and removed is null and key > ${bytes(above)} and added > given.version
      order by key
    ) as gained
    where lists.high > ${bytes(above)}`);
}

/** For each entry, the key that its item has in its list now, or null. */
export async function liveKeysAt(entries: Entry[]): Promise<(Key | null)[]> {
  const wanted = unnestRows(entries, {
    list: ["uuid", (entry) => entry.list.id],
    item: ["bigint", (entry) => itemOf(entry.key)],
    index: ["bigint", (_, index) => index],
  });
  // Only an item's latest entry can be live, so those of its earlier ranks are not visited.
  const found = await rows<{ hex: Key | null }>(sql`
    select (
      select encode(key, 'hex') from lookup_latest_entry(given.list, given.item) where removed is null
    ) as hex from ${wanted} order by index`);
  return found.map((row) => row.hex);
}

/** The size of each list for a reader in these audiences. */
export async function mergedSizesOf(lists: List[], audiences: Id[]): Promise<number[]> {
  const each = [null, ...audiences];
  const sizes = await sizesOf(lists.flatMap((list) => each.map((id) => forAudience(list, id))));
  return [...chunks(sizes, each.length)].map((own) => own.reduce((sum, size) => sum + size));
}
