// Finds a search's posts in the order of their time.
import { sql, type SQL } from "drizzle-orm";
import { searchIndex } from "@/db/schema/search";
import type { Arrivals } from "@/lib/lists/arrivals";
import type { Pin } from "@/lib/lists/pins";
import { byKey, isInSpan, queryKeys, type Span } from "@/lib/lists/sql";
import { Refusal } from "@/lib/platform/errors";
import type { Key } from "@/lib/platform/ids/key";
import { rows } from "@/lib/platform/postgres/database";
import { processState } from "@/lib/platform/process/runtime";

/** Held by the runtime so that tests can reach every way of finding with few posts. */
export const searchTuning = processState("search.tuning", () => ({
  /** How many posts are tried in order before the index of words is asked. */
  run: 2000,
  /** A pin expires once this many posts have come in after it. */
  maxArrivals: 20_000,
}));

/** Which rows of the index to find. */
export interface Wanted {
  /** The column whose index is asked, and the `tsquery` that it must match. */
  column: "words" | "title";
  query: string;
  /** What else must hold. */
  filter: SQL;
}

export const matches = (column: Wanted["column"], query: string): SQL =>
  sql`${sql.raw(column)} @@ ${query}::tsquery`;

export const isWanted = ({ column, query, filter }: Wanted): SQL =>
  sql`${matches(column, query)} and ${filter}`;

export const isAtPin = ({ version }: Pin): SQL => sql`added <= ${version}`;

/** The rows that match, from the index of words. Left to choose, Postgres may read every post in order instead. */
export const selectMatches = ({ column, query }: Wanted): SQL =>
  sql`select * from ${searchIndex} where ${matches(column, query)} offset 0`;

/** Tries only the next few posts, which is enough for a common word. */
export function findNear(wanted: Wanted, pin: Pin, span: Span): Promise<Key[]> {
  const among = wanted.column === "title" ? sql`title is not null` : sql`true`;
  const next = sql`
    select * from ${searchIndex} where ${among} and ${isInSpan(span)} ${byKey(span.direction)} limit ${searchTuning().run}`;
  return firstKeys(next, sql`${isAtPin(pin)} and ${isWanted(wanted)}`, span);
}

/** Sorts all the matches, of which a rare word has few. */
export function findAll(wanted: Wanted, pin: Pin, span: Span): Promise<Key[]> {
  return firstKeys(
    selectMatches(wanted),
    sql`${isAtPin(pin)} and ${isInSpan(span)} and ${wanted.filter}`,
    span,
  );
}

export async function findKeys(wanted: Wanted, pin: Pin, span: Span): Promise<Key[]> {
  const near = await findNear(wanted, pin, span);
  return near.length === span.limit ? near : findAll(wanted, pin, span);
}

export async function findArrivals(
  wanted: Wanted,
  { since, pin }: Arrivals,
  span: Span,
): Promise<Key[]> {
  const { maxArrivals } = searchTuning();
  const arrived = sql`
    select * from ${searchIndex} where added > ${since.version} and added <= ${pin.version}
    order by added limit ${maxArrivals}`;
  const [row] = await rows<{ count: number }>(
    sql`select count(*)::int from (${arrived}) as arrived`,
  );
  if (row?.count === maxArrivals)
    throw new Refusal("pin_expired", "Too much has been posted since this pin. Search again.");
  return firstKeys(arrived, sql`${isInSpan(span)} and ${isWanted(wanted)}`, span);
}

async function firstKeys(source: SQL, filter: SQL, { direction, limit }: Span): Promise<Key[]> {
  return queryKeys(sql`
    select encode(key, 'hex') as hex from (${source}) as source
    where ${filter} ${byKey(direction)} limit ${limit}`);
}
