// An index that has grown in the middle has half-empty pages. Built anew, it is a third smaller.
import { sql } from "drizzle-orm";
import { db, rows } from "@/lib/platform/postgres/database";

/** In a smaller import there is little to win. */
const MIN_POSTS = 10_000;
/** Of the site's posts. The work grows with the whole site, so the import must be a good part of that. */
const MIN_SHARE = 0.25;
/** How Postgres names the copy of an index that it is building anew. */
const LEFT_OVER = /_cc(new|old)\d*$/;

export async function isWorthPacking(importedPosts: number): Promise<boolean> {
  if (importedPosts < MIN_POSTS) return false;
  const [site] = await rows<{ posts: number }>(
    sql`select reltuples as posts from pg_class where oid = 'posts'::regclass`,
  );
  return importedPosts >= MIN_SHARE * (site?.posts ?? 0);
}

async function largestIndexes({ areValid }: { areValid: boolean }): Promise<string[]> {
  const indexes = await rows<{ name: string }>(sql`
    select indexrelid::regclass::text as name
    from pg_index join pg_class as stored on stored.oid = indrelid
    where relkind = 'r' and indisvalid = ${areValid}
      and coalesce(pg_partition_root(indrelid), indrelid) = any('{posts,entries,search_index}'::regclass[])`);
  return indexes.map(({ name }) => name);
}

/** The site goes on reading and writing meanwhile. Postgres waits for every older transaction, such as a backup's. */
export async function packIndexes(): Promise<void> {
  try {
    for (const name of await largestIndexes({ areValid: true }))
      await db().execute(`reindex index concurrently ${name}`);
  } finally {
    await dropUnfinishedIndexes();
  }
}

/** Packing that is interrupted leaves a copy of an index, which serves no read and slows every write. */
export async function dropUnfinishedIndexes(): Promise<void> {
  for (const name of await largestIndexes({ areValid: false }))
    if (LEFT_OVER.test(name)) await db().execute(`drop index concurrently if exists ${name}`);
}
