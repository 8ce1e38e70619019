import { sql, type SQL } from "drizzle-orm";
import { chunks, uniqueBy } from "@/lib/platform/collections";
import { itemOf, LOWEST_KEY } from "@/lib/platform/ids/key";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { noteLocks, rows, tx } from "./database";
import { host } from "./host";
import type { List, Entry } from "./list";
import { dropEmptySlices, headOfSliceHolding, splitFullSlices, type Slice } from "./slices";
import { bytes, lowestKeyAt, partitionHint } from "./sql";

export interface Changes {
  /** Matched by item, whatever its key is now. An item that is not in the list is passed over. */
  remove?: Entry[];
  /**
   * A key that is in the list already, or below its horizon, is passed over. To move an item, remove
   * and add it.
   */
  add?: Entry[];
}

// Removed entries are kept a little longer than promised: a removal is dated when its transaction began.
export const TIMED_RETENTION = "7 days 1 hour";
const RANKED_RETENTION = "70 minutes";

const ENTRIES_PER_STATEMENT = 20_000;
const MAX_STANDSTILL = "30s";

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

/**
 * Creates or locks the lists, and raises their versions. The locks are held to commit, so versions
 * become visible in order, and a slow commit cannot slip in behind a reader's pin.
 */
export async function lockLists(lists: List[]): Promise<void> {
  if (lists.length === 0) return;
  noteLocks(
    lists[0]?.lock ?? "lists",
    lists.map(({ id }) => id),
  );
  // A process that freezes while it holds these locks loses them. The embedded database has no timers.
  const patience = host().database.isEmbedded() ? "0" : MAX_STANDSTILL;
  // Lists are locked in id order, so two batches never wait on each other.
  await tx().execute(sql`
    insert into lists (id, name, version, high)
    select id, name, 1, ${bytes(LOWEST_KEY)} from ${namesOf(lists)}
    where (select set_config('idle_in_transaction_session_timeout', ${patience}, true)) <> ''
    order by id
    on conflict (id) do update set version = lists.version + 1`);
  await recordNames(lists.flatMap(({ whole }) => whole ?? []));
}

function namesOf(lists: List[]): SQL {
  return unnestRows(distinct(lists), {
    id: ["uuid", (it) => it.id],
    name: ["text", (it) => it.name],
  });
}

/** A dog-ear finds its list by the id, also if all the items are in parts. The version stays 0. */
async function recordNames(lists: List[]): Promise<void> {
  if (lists.length === 0) return;
  await tx().execute(sql`
    insert into lists (id, name, version, high)
    select id, name, 0, ${bytes(LOWEST_KEY)} from ${namesOf(lists)}
    where not exists (select from lists where lists.id = given.id) on conflict do nothing`);
}

function removal(entries: Entry[]): SQL {
  const removed = unnestRows(entries, {
    list: ["uuid", (entry) => entry.list.id],
    item: ["bigint", (entry) => itemOf(entry.key)],
    retention: ["text", (entry) => (entry.list.ranked ? RANKED_RETENTION : TIMED_RETENTION)],
  });
  return sql`
    update entries set removed = lists.version, expires_at = now() + given.retention::interval
    from ${removed} join lists on lists.id = given.list
    where entries.list = given.list and entries.item = given.item and entries.removed is null
      and ${isInListsOf(entries, sql`entries.list`)}
    returning entries.list, entries.key, entries.removed as version, entries.late, -1 as change`;
}

function addition(entries: Entry[]): SQL {
  const added = unnestRows(entries, {
    list: ["uuid", (entry) => entry.list.id],
    item: ["bigint", (entry) => itemOf(entry.key)],
    key: ["text", (entry) => entry.key],
  });
  // Here and in `apply`, the lists are looked up by id. Given a plain join, Postgres reads them all.
  return sql`
    insert into entries (list, item, key, added, late)
    select list, item, decode(key, 'hex'), lists.version, decode(key, 'hex') <= lists.high
    from ${added}, lateral (select * from lists where id = given.list offset 0) as lists
    where decode(key, 'hex') >= ${lowestKeyAt(sql`lists.horizon`)}
    on conflict do nothing
    returning list, key, added as version, late, 1 as change`;
}

/** Runs a statement on entries, and carries what it changed into their slices and lists. */
function apply(entries: Entry[], statement: SQL): Promise<Slice[]> {
  const head = headOfSliceHolding(
    sql`changed.key`,
    sql`slices.list = changed.list and ${isInListsOf(entries, sql`slices.list`)}`,
  );
  const query = sql`
    with changed as (${statement}),
    by_list as (
      select list, sum(change) as change, (array_agg(key order by key desc))[1] as high
      from changed group by list
    ),
    resized_lists as (
      update lists set size = size + change, high = greatest(lists.high, by_list.high)
      from by_list where lists.id = by_list.list and lists.id = any(array(select list from by_list))
      returning id, horizon
    ),
    by_slice as (
      select list, ${head} as head, version, sum(change) as change, bool_or(late) as late
      from changed where list in (select id from resized_lists where horizon = 0) group by 1, 2, 3
    ),
    resized_slices as (
      insert into slices (list, head, size, version)
      select list, head, change, version from by_slice
      on conflict (list, head) do update
      set size = slices.size + excluded.size, version = excluded.version, written_at = default
      returning list, head, size
    )
    select list, encode(head, 'hex') as head, size, late
    from resized_slices join by_slice using (list, head)`;
  return rows<Slice>(query);
}

function isInListsOf(entries: Entry[], column: SQL): SQL {
  return partitionHint(column, distinct(entries.map(({ list }) => list)));
}

function distinct(lists: List[]): List[] {
  return uniqueBy(lists, (list) => list.id);
}
