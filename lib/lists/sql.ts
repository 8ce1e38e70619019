import { sql, type SQL } from "drizzle-orm";
import type { Key } from "@/lib/platform/ids/key";
import { isAnyOf, opaqueParam } from "@/lib/platform/postgres/fragments";
import { isDistributed, rows } from "./database";
import type { List } from "./list";
import type { Pin } from "./pins";

export type Direction = "asc" | "desc";

export function bytes(key: Key): SQL {
  return sql`${Buffer.from(key, "hex")}::bytea`;
}

/**
 * The placeholders of a prepared statement. A plan that is kept must serve every partition, so it may not see
 * the values. A plan for a single run sees them, and leaves out the other partitions and shards.
 */
export function paramsFor(isPlanKept: boolean): {
  param: (name: string, type: string) => SQL;
  keyParam: (name: string) => SQL;
} {
  const param = (name: string, type: string): SQL =>
    isPlanKept ? opaqueParam(name, type) : sql`${sql.placeholder(name)}::${sql.raw(type)}`;
  return { param, keyParam: (name) => sql`decode(${param(name, "text")}, 'hex')` };
}

/** The first key that has this prefix. */
export function lowestKeyAt(prefix: SQL): SQL {
  return sql`substring(int8send(${prefix}) from 3) || int8send(0)`;
}

/** The key of a row that is sorted by its time. */
export function keyOfRow(time: SQL, id: SQL): SQL {
  const prefix = sql`greatest((extract(epoch from ${time}) * 1000)::bigint, 1)`;
  return sql`(substring(int8send(${prefix}) from 3) || int8send(${id}))`;
}

/** Whether a pin holds an item, as a lookup for each row. */
export function isAtPin({ list, version }: Pin, item: SQL): SQL {
  return sql`exists (select from lookup_entry_at(${list.id}, ${item}, ${version}) offset 0)`;
}

/** A stretch of keys to read, from one end. */
export interface Span {
  direction: Direction;
  /** Both bounds are exclusive. */
  above: Key;
  below: Key;
  limit: number;
}

export function isInSpan({ above, below }: Pick<Span, "above" | "below">, key = sql`key`): SQL {
  return sql`${key} > ${bytes(above)} and ${key} < ${bytes(below)}`;
}

export function isAmongLists(lists: Pick<List, "id">[], column = sql`lists.id`): SQL {
  const ids = lists.map((list) => list.id);
  return isAnyOf(column, ids, "uuid");
}

/**
 * Joins each row to its list, which is one of `lists`. Postgres plans well only if it must look each one up.
 * Citus takes only a plain join, and then sends the rows to the shards of these lists.
 */
export function joinLists(lists: Pick<List, "id">[], listId: SQL): SQL {
  return isDistributed()
    ? sql`join lists on lists.id = ${listId} and ${isAmongLists(lists)}`
    : sql`cross join lateral (select * from lists where id = ${listId} offset 0) as lists`;
}

const MAX_HINTED_LISTS = 8;

/**
 * Redundant beside a join on `column`, but it lets the planner leave out the other partitions. Many
 * lists touch every partition anyway, and the array would be sorted again for each row.
 */
export function partitionHint(column: SQL, lists: Pick<List, "id">[]): SQL {
  return lists.length <= MAX_HINTED_LISTS ? isAmongLists(lists, column) : sql`true`;
}

export function byKey(direction: Direction): SQL {
  return sql.raw(`order by key ${direction}`);
}

/**
 * The entries of a pin that meet a condition, as two conditions that each have a partial index:
 * those still live, and those removed since. Entries that were removed earlier are never visited.
 */
export function atPin(
  pin: { list: { id: string | SQL }; version: number | SQL },
  condition: SQL,
): [live: SQL, removedSince: SQL] {
  const added = sql`list = ${pin.list.id} and added <= ${pin.version} and ${condition}`;
  return [sql`${added} and removed is null`, sql`${added} and removed > ${pin.version}`];
}

interface Window {
  direction: Direction;
  offset: number | SQL;
  limit: number | SQL;
}

/** Selects a window of the keys of the entries that meet any of some disjoint conditions. */
export function selectKeys(conditions: SQL[], { direction, offset, limit }: Window): SQL {
  const order = byKey(direction);
  const parts = conditions.map(
    (condition) =>
      sql`(select key from entries where ${condition} ${order} limit ${offset}::int + ${limit}::int)`,
  );
  return sql`
    select encode(key, 'hex') as hex from (
      select key from (${sql.join(parts, sql` union all `)}) as parts
      ${order} offset ${offset} limit ${limit}
    ) as keys ${order}`;
}

/** Runs a query that gives each key in a column named `hex`. */
export async function queryKeys(query: SQL): Promise<Key[]> {
  return (await rows<{ hex: Key }>(query)).map(({ hex }) => hex);
}

/** Selects how many entries meet any of some disjoint conditions. */
export function selectCount(conditions: SQL[]): SQL {
  const parts = conditions.map(
    (condition) => sql`(select count(*) from entries where ${condition})`,
  );
  return sql`select (${sql.join(parts, sql` + `)})::float8 as count`;
}

/** The id that `namedList` gives to the name `kind:part:part`, for parts that only the query knows. */
export function listIdOf(kind: string, ...parts: SQL[]): SQL {
  const name = sql`concat_ws(':', ${sql.raw(`'${kind}'`)}, ${sql.join(parts, sql`, `)})`;
  return sql`encode(substring(sha256(convert_to(${name}, 'UTF8')) for 16), 'hex')::uuid`;
}
