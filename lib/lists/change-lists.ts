import { sql, type SQL } from "drizzle-orm";
import { chunks } from "@/lib/platform/collections";
import { itemOf } from "@/lib/platform/ids/key";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/platform/time";
import { rows } from "./database";
import { distinct, type Entry, type List } from "./list";
import { lockLists } from "./lock-lists";
import { dropEmptySlices, headOfSliceHolding, splitFullSlices, type Slice } from "./slices";
import { isAmongLists, joinLists, lowestKeyAt, partitionHint } from "./sql";

export interface Changes {
  /** Matched by item, whatever its key is now. An item that is not in the list is passed over. */
  remove?: Entry[];
  /**
   * A key that is in the list already, or below its horizon, is passed over. To move an item, remove
   * and add it.
   */
  add?: Entry[];
}

// Removed entries are kept a little longer than promised: a removal is dated before it is committed.
export const TIMED_RETENTION_MS = 7 * DAY_MS + HOUR_MS;
const RANKED_RETENTION_MS = 70 * MINUTE_MS;

const ENTRIES_PER_STATEMENT = 20_000;

/** When the sweeper may forget an entry that is removed now. */
export function expiryOf({ ranked }: Pick<List, "ranked">): Date {
  return new Date(Date.now() + (ranked ? RANKED_RETENTION_MS : TIMED_RETENTION_MS));
}

/**
 * Writes to lists. Each list that is named goes up by one version.
 *
 * Call it once in a transaction, after locking the content's rows: two calls can deadlock.
 */
export async function changeLists({ remove = [], add = [] }: Changes): Promise<void> {
  await lockLists([...remove, ...add].map(({ list }) => list));
  await changeLockedLists({ remove, add });
}

/** Calls `changeLists` with the difference between the entries that some items had and have now. */
export function replaceEntries(before: Entry[], after: Entry[]): Promise<void> {
  return changeLists(differenceOf(before, after));
}

export function differenceOf(before: Entry[], after: Entry[]): Required<Changes> {
  return { remove: without(before, after), add: without(after, before) };
}

function without(entries: Entry[], others: Entry[]): Entry[] {
  if (entries.length === 0 || others.length === 0) return entries;
  const taken = new Set(others.map(({ list, key }) => list.id + key));
  return entries.filter(({ list, key }) => !taken.has(list.id + key));
}

/** For a writer that has called `lockLists` itself, to decide on its changes under the locks. */
export async function changeLockedLists({ remove = [], add = [] }: Changes): Promise<void> {
  for (const entries of chunks(remove, ENTRIES_PER_STATEMENT)) {
    await dropEmptySlices(await apply(entries, removal(entries)));
  }
  for (const entries of chunks(add, ENTRIES_PER_STATEMENT)) {
    await splitFullSlices(await apply(entries, addition(entries)));
  }
}

function removal(entries: Entry[]): SQL {
  const removed = unnestRows(entries, {
    list: ["uuid", (entry) => entry.list.id],
    item: ["bigint", (entry) => itemOf(entry.key)],
    expires_at: ["timestamptz", (entry) => expiryOf(entry.list).toISOString()],
  });
  return sql`
    update entries set removed = lists.version, expires_at = given.expires_at
    from ${removed} ${joinLists(listsOf(entries), sql`given.list`)}
    where entries.list = lists.id and entries.item = given.item and entries.removed is null
      and ${partitionHint(sql`entries.list`, listsOf(entries))}
    returning entries.list, entries.key, entries.removed as version, entries.late, -1 as change`;
}

function addition(entries: Entry[]): SQL {
  const added = unnestRows(entries, {
    list: ["uuid", (entry) => entry.list.id],
    item: ["bigint", (entry) => itemOf(entry.key)],
    key: ["text", (entry) => entry.key],
  });
  return sql`
    insert into entries (list, item, key, added, late)
    select lists.id, item, decode(key, 'hex'), lists.version, decode(key, 'hex') <= lists.high
    from ${added} ${joinLists(listsOf(entries), sql`given.list`)}
    where decode(key, 'hex') >= ${lowestKeyAt(sql`lists.horizon`)}
    on conflict do nothing
    returning list, key, added as version, late, 1 as change`;
}

/** Runs a statement on entries, and carries what it changed into their slices and lists. */
function apply(entries: Entry[], statement: SQL): Promise<Slice[]> {
  const lists = listsOf(entries);
  const head = headOfSliceHolding(
    sql`changed.key`,
    sql`slices.list = lists.id and ${partitionHint(sql`slices.list`, lists)}`,
  );
  // Each write is joined to `lists`, so that Citus runs it on the workers and opens no connection for each shard.
  const query = sql`
    with changed as (${statement}),
    by_list as (
      select list, sum(change) as change, (array_agg(key order by key desc))[1] as high
      from changed group by list
    ),
    resized_lists as (
      update lists set size = size + change, high = greatest(lists.high, by_list.high)
      from by_list where lists.id = by_list.list and ${isAmongLists(lists)}
    ),
    located as materialized (
      select changed.*, ${head} as head from changed ${joinLists(lists, sql`changed.list`)} where horizon = 0
    ),
    by_slice as (
      select list, head, version, sum(change) as change, bool_or(late) as late, clock_timestamp() as written_at
      from located group by 1, 2, 3
    ),
    resized_slices as (
      insert into slices (list, head, size, version, written_at)
      select lists.id, head, change, by_slice.version, written_at
      from by_slice ${joinLists(lists, sql`by_slice.list`)}
      on conflict (list, head) do update
      set size = slices.size + excluded.size, version = excluded.version, written_at = excluded.written_at
      returning list, head, size
    )
    select list, encode(head, 'hex') as head, size, late
    from resized_slices join by_slice using (list, head)`;
  return rows<Slice>(query);
}

const listsOf = (entries: Entry[]): List[] => distinct(entries.map(({ list }) => list));
