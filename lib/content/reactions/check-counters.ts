import { sql } from "drizzle-orm";
import { countChanges, counters, unnamedCounts } from "@/db/schema/counters";
import { posts } from "@/db/schema/posts";
import { REACTIONS, reactions } from "@/db/schema/reactions";
import { isPublishedSql } from "@/lib/access/sql";
import type { Counter } from "@/lib/content/counters/counts";
import { lockCounters, queueChanges } from "@/lib/content/counters/queue";
import { commentsList } from "@/lib/content/posts/entries";
import { postIdsAfter } from "@/lib/content/posts/post";
import type { Fault } from "@/lib/lists/check/fault";
import { sizeColumn } from "@/lib/lists/peek";
import type { Id } from "@/lib/platform/ids/id";
import { unnestRows, rows, transaction } from "@/lib/platform/postgres/database";

const BATCH_SIZE = 5000;

/** Views are not checked, because they have no rows to be compared with. */
export async function* findWrongCounters(): AsyncGenerator<Fault> {
  for (let after: Id | undefined = "0"; after !== undefined;) {
    const ids = await postIdsAfter(after, BATCH_SIZE);
    for (const { item, counter, delta } of await findShortfalls(ids)) {
      const way = delta > 0 ? "low" : "high";
      yield {
        description: `Post ${item}'s count of ${counter} is ${Math.abs(delta)} too ${way}.`,
        repair: () => correct(item),
      };
    }
    after = ids.at(-1);
  }
}

/** Writes that come meanwhile change a count and its rows alike, so they leave the shortfall true. */
function correct(item: Id): Promise<void> {
  return transaction(async () => {
    await lockCounters();
    await queueChanges(await findShortfalls([item]));
  });
}

/** Counts the rows and the imported totals, minus the counter and its queue. One statement reads all three at one moment. */
function findShortfalls(ids: Id[]): Promise<{ item: Id; counter: Counter; delta: number }[]> {
  const table = unnestRows(ids, {
    id: ["bigint", (id) => id],
    comments_list: ["uuid", (id) => commentsList(id).id],
  });
  const stored = [...REACTIONS, "comments", "reposts"]
    .map((name) => `('${name}', ${name})`)
    .join(", ");
  return rows(sql`
    select id as item, counter, sum(amount)::int as delta from ${table}, lateral (
      select kind as counter, count(*) as amount from ${reactions} where post_id = given.id group by kind
      union all
      select 'comments', ${sizeColumn(sql`comments_list`)} from ${posts}
      where posts.id = given.id and parent_id is null
      union all
      select 'reposts', count(*) from ${posts} where repost_of = given.id and ${isPublishedSql()}
      union all
      select counter, amount
      from ${unnamedCounts}, lateral (values ('likes', likes), ('reposts', reposts)) as unnamed (counter, amount)
      where item = given.id
      union all
      select counter, -delta from ${countChanges} where item = given.id and counter <> 'views'
      union all
      select counter, -amount from ${counters}, lateral (values ${sql.raw(stored)}) as stored (counter, amount)
      where item = given.id
    ) as parts
    group by id, counter having sum(amount) <> 0 order by id, counter`);
}
