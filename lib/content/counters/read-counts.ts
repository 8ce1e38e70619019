import { eq, sql, type SQL } from "drizzle-orm";
import { countChanges, counters, COUNTERS, unnamedCounts } from "@/db/schema/counters";
import { posts } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import { isPublishedSql } from "@/lib/access/sql";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { isAmongIds, prepared } from "@/lib/platform/postgres/prepared";
import { countsFrom, NO_COUNTS, type Counts } from "./counts";

const selectStored = prepared("counters", (db) =>
  db.select().from(counters).where(isAmongIds(counters.item)),
);

/** An item's counts as merged into Postgres, without the queued changes. */
export async function storedCounts(ids: Id[]): Promise<(item: Id) => Counts> {
  const stored = ids.length > 0 ? await selectStored({ ids }) : [];
  const byItem = new Map(stored.map(({ item, ...counts }) => [item, counts]));
  return (item) => byItem.get(item) ?? NO_COUNTS;
}

/** The likes that a post brought from its former site, and that name nobody. */
export async function countUnnamedLikes(id: Id): Promise<number> {
  const [row] = await db().select().from(unnamedCounts).where(eq(unnamedCounts.item, id));
  return row?.likes ?? 0;
}

/** What the columns below give. A page selects them with its items, which saves a round trip. */
export interface Tally {
  stored?: number[] | null;
  /** The viewer's own changes that are not merged yet. */
  queued?: Partial<Counts> | null;
  /** The counts that the viewer is among. */
  own?: (typeof reactions.$inferSelect.kind | "reposts")[] | null;
}

export function storedColumn(item: SQL): SQL {
  return sql`(select array[${sql.raw(COUNTERS.join())}] from ${counters} where item = ${item})`;
}

/** Reads counts and queue in one statement, so a member's own like counts at once, and never twice. */
export function memberTallyColumns(item: SQL, member: SQL): SQL {
  return sql`${storedColumn(item)} as stored,
    (select json_object_agg(counter, delta) from (
      select counter, sum(delta) as delta from ${countChanges}
      where item = ${item} and actor = ${member} group by counter) as deltas
    ) as queued,
    nullif(array(
      select kind from ${reactions} where post_id = ${item} and account_id = ${member}
      union all
      select 'reposts' from ${posts} as reposts
      where repost_of = ${item} and author_id = ${member} and ${isPublishedSql("reposts")}
    ), '{}') as own`;
}

export function countsOf({ stored, queued }: Tally): Counts {
  if (!stored && !queued) return NO_COUNTS;
  return countsFrom((name, at) => (stored?.[at] ?? 0) + (queued?.[name] ?? 0));
}
