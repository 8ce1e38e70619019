// The figures beside every page. None reads more than a fixed number of rows, however large the site is.
import { sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { posts } from "@/db/schema/posts";
import { tags } from "@/db/schema/search";
import { isInAudienceSql } from "@/lib/access/audiences";
import { isListedForAnyoneSql, isPublishedSql } from "@/lib/access/sql";
import { closedForums } from "@/lib/content/forums/closed-forums";
import { daysAgo, rows } from "@/lib/platform/postgres/database";
import { remembered } from "@/lib/platform/postgres/remembered";

export interface SiteFigures {
  posts: number;
  members: number;
  /** The most used tags of the last week, the most used first. */
  tags: { tag: string; posts: number }[];
}

const FRESH_MS = 60_000;
const MAX_EXACT_COUNT = 20_000;
const MAX_TAGGED_POSTS = 10_000;
const TOP_TAGS = 5;

export const countFigures = async (): Promise<SiteFigures> => ({
  posts: await countRoughly(
    sql`select from ${posts} where ${isPublishedSql()} and repost_of is null and ${isListedForAnyoneSql()}`,
  ),
  members: await countRoughly(
    sql`select from ${accounts} where deleted_at is null and status = 'active'`,
  ),
  tags: await findTopTags(),
});

const figures = remembered("site-figures", FRESH_MS, async () => ({
  stamp: (await closedForums()).stamp,
  counted: await countFigures(),
}));

/** They are those that a visitor may know, and are counted again when a forum is closed. */
export async function siteFigures(): Promise<SiteFigures> {
  if ((await figures.read()).stamp !== (await closedForums()).stamp) figures.forget();
  return (await figures.read()).counted;
}

/** Exact up to `MAX_EXACT_COUNT`. Above that, it is the estimate from Postgres's statistics. */
async function countRoughly(query: SQL): Promise<number> {
  const [first] = await rows<{ count: number }>(
    sql`select count(*)::int from (${query} limit ${MAX_EXACT_COUNT}) as first`,
  );
  const count = first?.count ?? 0;
  if (count < MAX_EXACT_COUNT) return count;
  const [explained] = await rows<{ "QUERY PLAN": [{ Plan: { "Plan Rows": number } }] }>(
    sql`explain (format json) ${query}`,
  );
  return Math.max(count, explained?.["QUERY PLAN"][0].Plan["Plan Rows"] ?? 0);
}

function findTopTags(): Promise<SiteFigures["tags"]> {
  return rows(sql`
    select coalesce((select label from ${tags} where name = used), used) as tag, count(*)::int as posts
    from (
      select tags from ${posts}
      where tags <> '{}' and ${isPublishedSql()} and published_at > ${daysAgo(7)} and ${isInAudienceSql(undefined)}
      order by published_at desc limit ${MAX_TAGGED_POSTS}
    ) as recent, unnest(tags) as used
    group by used order by count(*) desc, used limit ${TOP_TAGS}`);
}
