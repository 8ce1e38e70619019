// A post's rank depends only on the query and on its own words at the pin, so the order holds still. Within a
// rank the newest come first. A key's first digit, which a time leaves empty, is the rank.
import { sql, type SQL } from "drizzle-orm";
import { formerWords, searchIndex } from "@/db/schema/search";
import type { Pin } from "@/lib/lists/pins";
import { byKey, isInSpan, queryKeys, type Span } from "@/lib/lists/sql";
import type { Id } from "@/lib/platform/ids/id";
import { HIGHEST_KEY, itemOf, LOWEST_KEY, type Key } from "@/lib/platform/ids/key";
import { array } from "@/lib/platform/postgres/database";
import {
  findAll,
  findKeys,
  findNear,
  isAtPin,
  isWanted,
  matches,
  selectMatches,
  type Wanted,
} from "./find-keys";
import { toTsquery, type Query } from "./terms";

export interface RankedSearch {
  query: Query;
  wanted: Wanted;
  /** The stretch of time. */
  dates: Pick<Span, "above" | "below">;
}

interface Rank extends Pick<Wanted, "column" | "query"> {
  digit: number;
}

const WHOLE_TITLE = 4;

/** From the best down. A post has the first rank that it matches. */
function ranksOf({ query, wanted }: RankedSearch): Rank[] {
  const [exact, any] = [toTsquery(query, { isExact: true }), toTsquery(query)];
  const ofTitles: Rank[] = [
    { digit: WHOLE_TITLE, column: "title", query: `${query.asTitle} & ${any}` },
    { digit: 3, column: "title", query: exact },
    { digit: 2, column: "title", query: any },
  ];
  if (wanted.column === "title") return ofTitles;
  return [
    ...ofTitles,
    { digit: 1, column: "words", query: `${exact} & ${wanted.query}` },
    { digit: 0, column: "words", query: wanted.query },
  ];
}

function rankColumn(ranks: Rank[]): SQL {
  const cases = ranks.map(
    ({ column, query, digit }) =>
      sql`when ${matches(column, query)} then ${sql.raw(String(digit))}`,
  );
  return sql`(case ${sql.join(cases, sql` `)} else 0 end)`;
}

const rankedKey = (ranks: Rank[]): SQL =>
  sql`set_byte(key, 0, 16 * ${rankColumn(ranks)} + get_byte(key, 0))`;

export async function findByRelevance(search: RankedSearch, pin: Pin, span: Span): Promise<Key[]> {
  const ranks = ranksOf(search);
  const edited = await findEdited(search, pin);
  const filter = sql`post_id <> all(${array(edited.map(itemOf), "bigint")}) and ${isWanted(search.wanted)}`;
  const bands = (["title", "words"] as const).map((name) =>
    ranks.filter(({ column }) => column === name),
  );

  const keys: Key[] = [];
  for (const band of span.direction === "desc" ? bands : bands.toReversed()) {
    const rest = { ...span, limit: span.limit - keys.length };
    if (rest.limit > 0) keys.push(...(await findInBand(search, band, filter, pin, rest)));
  }
  const all = [...keys, ...edited.filter((key) => key > span.above && key < span.below)].sort();
  return (span.direction === "desc" ? all.reverse() : all).slice(0, span.limit);
}

/** A band is the ranks that one column decides. Few matches are ranked all together, and many rank by rank. */
async function findInBand(
  search: RankedSearch,
  band: Rank[],
  filter: SQL,
  pin: Pin,
  span: Span,
): Promise<Key[]> {
  const reached = band.flatMap((rank) => {
    const times = timesOf(rank, span, search.dates);
    return times ? { ...rank, times } : [];
  });
  const loosest = band.at(-1);
  if (!loosest || reached.length === 0) return [];

  const ranks = ranksOf(search);
  const whole = { ...loosest, filter };
  const newest = { ...search.dates, direction: "desc", limit: span.limit } as const;
  if ((await findNear(whole, pin, newest)).length < span.limit) {
    const digits = sql.raw(reached.map(({ digit }) => digit).join());
    return queryKeys(sql`
      select encode(key, 'hex') as hex from (
        select ${rankedKey(ranks)} as key from (${selectMatches(whole)}) as matched
        where ${isAtPin(pin)} and ${isInSpan(search.dates)} and ${filter} offset 0) as ranked
      where ${isInSpan(span)} and get_byte(key, 0) / 16 in (${digits}) ${byKey(span.direction)} limit ${span.limit}`);
  }

  const keys: Key[] = [];
  for (const { digit, times, ...rank } of span.direction === "desc"
    ? reached
    : reached.toReversed()) {
    if (keys.length === span.limit) break;
    const wanted = { ...rank, filter: sql`${filter} and ${rankColumn(ranks)} = ${digit}` };
    const find = digit === WHOLE_TITLE ? findAll : findKeys;
    const found = await find(wanted, pin, { ...span, ...times, limit: span.limit - keys.length });
    keys.push(...found.map((key) => digit + key.slice(1)));
  }
  return keys;
}

/** The part of a span that lies within one rank, in keys by time. */
function timesOf(
  { digit }: Rank,
  span: Span,
  dates: RankedSearch["dates"],
): RankedSearch["dates"] | undefined {
  const asTime = (key: Key): Key =>
    key[0] === String(digit) ? `0${key.slice(1)}` : key < String(digit) ? LOWEST_KEY : HIGHEST_KEY;
  const [, above = ""] = [asTime(span.above), dates.above].sort();
  const [below = ""] = [asTime(span.below), dates.below].sort();
  return above < below ? { above, below } : undefined;
}

/** The matches that have been edited since the pin, ranked by the words that they had then. */
function findEdited(search: RankedSearch, pin: Pin): Promise<Key[]> {
  return queryKeys(sql`
    select encode(${rankedKey(ranksOf(search))}, 'hex') as hex
    from (
      select distinct on (post_id) post_id, words, title from ${formerWords}
      where replaced > ${pin.version} order by post_id, replaced) as former,
      lateral (
        select key from (select * from ${searchIndex} where post_id = former.post_id offset 0) as current
        where ${isAtPin(pin)} and ${isInSpan(search.dates)} and ${isWanted(search.wanted)} offset 0) as matched`);
}

/** Where a post stands at the pin. */
export async function keyByRelevance(
  search: RankedSearch,
  pin: Pin,
  id: Id,
): Promise<Key | undefined> {
  const edited = (await findEdited(search, pin)).find((key) => itemOf(key) === id);
  const query = sql`select encode(${rankedKey(ranksOf(search))}, 'hex') as hex from ${searchIndex} where post_id = ${id}`;
  return edited ?? (await queryKeys(query))[0];
}
