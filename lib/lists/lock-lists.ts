// The locks on lists. Every writer takes them in one order, so that two batches never wait on each other.
import { sql, type SQL } from "drizzle-orm";
import { byId } from "@/lib/platform/collections";
import { LOWEST_KEY } from "@/lib/platform/ids/key";
import { array, unnestRows } from "@/lib/platform/postgres/fragments";
import { noteCommit } from "./commits";
import { isDistributed, noteLocks, rows, tx } from "./database";
import { host } from "./host";
import { distinct, type List } from "./list";
import { bytes, isAmongLists } from "./sql";

const MAX_STANDSTILL = "30s";

/**
 * Creates or locks the lists, and raises their versions. The locks are held to commit, so versions
 * become visible in order, and a slow commit cannot slip in behind a reader's pin.
 */
export async function lockLists(wanted: List[]): Promise<void> {
  const lists = distinct(wanted);
  if (!lists[0]) return;
  noteLocks(
    lists[0].lock,
    lists.map(({ id }) => id),
  );
  // A process that freezes while it holds these locks loses them. The embedded database has no timers.
  const patience = host().database.isEmbedded() ? "0" : MAX_STANDSTILL;
  const versions = new Map<string, number>();
  // On Citus, an insert from a select also makes the transaction commit in two phases, even with one worker in it.
  for (const own of await byShard(lists)) {
    const locked = await rows<{ id: string; version: number }>(
      sql`
      insert into lists (id, name, version, high)
      select id, name, 1, ${bytes(LOWEST_KEY)} from ${namesOf(own)}
      where (select set_config('idle_in_transaction_session_timeout', ${patience}, true)) <> ''
      order by id
      on conflict (id) do update set version = lists.version + 1
      returning id, version::float8`,
      tx(),
    );
    for (const { id, version } of locked) versions.set(id, version);
  }
  await recordNames(distinct(lists.flatMap(({ whole }) => whole ?? [])));
  await noteCommit(lists.map((list) => ({ list, version: versions.get(list.id) ?? 0 })));
}

/** Locks those of the lists that exist, and gives them. Their versions stay as they are. */
export async function holdLists(lists: Pick<List, "id">[]): Promise<Pick<List, "id">[]> {
  const held: Pick<List, "id">[][] = [];
  for (const own of await byShard(lists)) {
    const query = sql`select id from lists where ${isAmongLists(own)} order by id for no key update`;
    held.push(await rows(query, tx()));
  }
  return held.flat();
}

/** Citus works on several shards at once, so only a statement for each keeps the order. One Postgres is one shard. */
async function byShard<One extends Pick<List, "id">>(lists: One[]): Promise<One[][]> {
  if (lists.length <= 1 || !isDistributed()) return [lists];
  const ids = lists.map(({ id }) => id);
  const shards = await rows<{ places: number[] }>(sql`
    select array_agg(place::int - 1) as places
    from unnest(${array(ids, "uuid")}) with ordinality as given (id, place),
      get_shard_id_for_distribution_column('lists', id) as shard
    group by shard order by shard`);
  return shards.map(({ places }) => places.map((place) => lists[place] as One));
}

function namesOf(lists: List[]): SQL {
  return unnestRows(lists, { id: ["uuid", (it) => it.id], name: ["text", (it) => it.name] });
}

/** A dog-ear finds its list by the id, also if all the items are in parts. The version stays 0. */
async function recordNames(lists: List[]): Promise<void> {
  if (lists.length === 0) return;
  const known = byId(
    await rows<{ id: string }>(sql`select id from lists where ${isAmongLists(lists)}`),
  );
  const missing = lists.filter(({ id }) => !known.has(id));
  if (missing.length === 0) return;
  await tx().execute(sql`
    insert into lists (id, name, version, high)
    select id, name, 0, ${bytes(LOWEST_KEY)} from ${namesOf(missing)} on conflict do nothing`);
}
