import { eq, sql } from "drizzle-orm";
import { countChanges, counters } from "@/db/schema/counters";
import { posts } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import { isAmongIds, prepared } from "@/lib/platform/prepared";
import { countsFrom, NO_COUNTS, type Counts } from "./counts";
import { readHot } from "./hot-counts";

export interface Tally {
  counts: Counts;
  /** The viewer's own reactions. */
  own: (typeof reactions.$inferSelect.kind | "reposts")[];
}

const selectStored = prepared("counters", (db) =>
  db.select().from(counters).where(isAmongIds(counters.item)),
);

/** As merged into Postgres. */
export async function storedCounts(ids: Id[]): Promise<(item: Id) => Counts> {
  const stored = ids.length > 0 ? await selectStored({ ids }) : [];
  const byItem = new Map(stored.map(({ item, ...counts }) => [item, counts]));
  return (item) => byItem.get(item) ?? NO_COUNTS;
}

export async function readTallies(viewer: Viewer, ids: Id[]): Promise<(item: Id) => Tally> {
  if (viewer.id !== null) return readWithOwn(viewer.id, ids);
  const hot = await readHot(ids);
  const coldCountsOf = await storedCounts(ids.filter((id) => !hot.has(id)));
  return (item) => ({ counts: hot.get(item) ?? coldCountsOf(item), own: [] });
}

const selectWithOwn = prepared("counters_with_own", (db) => {
  const viewer = sql.placeholder("viewer");
  const id = sql<Id>`wanted.id`;
  const own = sql<Tally["own"]>`array(
    select kind from ${reactions} where post_id = ${id} and account_id = ${viewer}
    union all
    select 'reposts' from ${posts} where repost_of = ${id} and author_id = ${viewer} and status = 'published')`;
  const queued = sql<Partial<Counts> | null>`(
    select json_object_agg(counter, delta) from (
      select counter, sum(delta) as delta from ${countChanges}
      where item = ${id} and actor = ${viewer} group by counter
    ) as own)`;
  return db
    .select({ id, stored: counters, own, queued })
    .from(sql`unnest(${sql.placeholder("ids")}::bigint[]) as wanted (id)`)
    .leftJoin(counters, eq(counters.item, id));
});

/** In one statement, so that a member's own like is in the count at once, and never twice. */
async function readWithOwn(viewer: Id, ids: Id[]): Promise<(item: Id) => Tally> {
  const tallies = new Map<Id, Tally>();
  for (const { id, stored, own, queued } of await selectWithOwn({ viewer, ids })) {
    const counts = countsFrom((name) => (stored?.[name] ?? 0) + (queued?.[name] ?? 0));
    tallies.set(id, { counts, own });
  }
  return (item) => tallies.get(item) ?? { counts: NO_COUNTS, own: [] };
}
