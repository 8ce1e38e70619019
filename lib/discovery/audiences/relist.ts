// Moves threads and posts between the lists that anyone reads and the parts for a closed forum. Until it has
// run, what a reader may not see is only a slot that is gone.
import { and, eq, or, sql } from "drizzle-orm";
import { forums, threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { lockCounters } from "@/lib/content/counters/queue";
import { RELIST_AUDIENCES } from "@/lib/content/forums/closed-forums";
import {
  allThreadsByActivityList,
  allThreadsByDateList,
  allThreadsByHeatList,
  startedThreadsList,
} from "@/lib/content/forums/entries";
import { awaitWriters } from "@/lib/content/forums/hold-threads";
import { closedForumsOf } from "@/lib/content/posts/closed-forums-of";
import { mediaList, repliesList, tagList, trendingList } from "@/lib/content/posts/entries";
import { idsOf, lockPostsWhere, type Post } from "@/lib/content/posts/post";
import { EVERY_LIST, sendHints } from "@/lib/delivery/live/hints";
import { lockRanks } from "@/lib/discovery/hot/rerank";
import { shiftPoints } from "@/lib/discovery/leaderboards/points";
import { countTags, findTagsOf } from "@/lib/discovery/tags/count-tags";
import { forAudience, type List } from "@/lib/lists/list";
import { moveEntries, type Move } from "@/lib/lists/move-entries";
import { byId, chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import type { SlowJob } from "@/lib/platform/jobs/slow-job";
import { db, noteLocks, rows, transaction, tx } from "@/lib/platform/postgres/database";
import { isAnyOf, unnestRows } from "@/lib/platform/postgres/fragments";

/** Few, because a new post may have to wait for a list that the transaction holds. */
const ITEMS_PER_TRANSACTION = 50;

/** Takes the id of a forum or of a thread. */
export const relistAudiences: SlowJob = {
  ...RELIST_AUDIENCES,
  atOnce: 1,
  async run(id, { stopping }) {
    await hintAtEverything();
    const all = await db()
      .select({ id: threads.id })
      .from(threads)
      .where(or(eq(threads.forumId, id), eq(threads.id, id)));
    const batches = [...chunks(idsOf(all), ITEMS_PER_TRANSACTION)];
    for (const batch of batches) await relistThreads(batch);
    for (const batch of batches) {
      for (const ids of chunks(await findMislistedPosts(batch), ITEMS_PER_TRANSACTION)) {
        if (stopping.aborted) return {};
        await relistPosts(ids);
      }
    }
    await hintAtEverything();
    return "done";
  },
};

const hintAtEverything = (): Promise<void> => sendHints([{ list: EVERY_LIST, changed: "all" }]);

/** The closed forum that a row of `threads` is in now, or null. */
const DUE = sql<Id | null>`(select id from ${forums} where id = threads.forum_id and is_closed)`;

export function relistThreads(ids: Id[]): Promise<void> {
  return transaction(async () => {
    // Posts that are written after this are listed rightly, and those before it are there to be found.
    await awaitWriters(...ids);
    await lockRanks();
    noteLocks("threads", ids);
    const isAmong = isAnyOf(threads.id, ids, "bigint");
    const before = await tx()
      .select()
      .from(threads)
      .where(isAmong)
      .orderBy(threads.id)
      .for("no key update");
    const after = await tx()
      .update(threads)
      .set({ closedIn: DUE })
      .where(and(isAmong, sql`closed_in is distinct from ${DUE}`))
      .returning();

    const stored = byId(before);
    await moveEntries(
      after.flatMap(({ id, authorId, closedIn }) => {
        const lists = [
          allThreadsByDateList(),
          allThreadsByActivityList(),
          allThreadsByHeatList(),
          startedThreadsList(authorId),
        ];
        return movesOf(id, lists, stored.get(id)?.closedIn ?? null, closedIn);
      }),
    );
  });
}

/** The posts of these threads, and the comments below them, that are listed for the wrong audience. */
export async function findMislistedPosts(threadIds: Id[]): Promise<Id[]> {
  const found = await rows<{ id: Id }>(sql`
    with recursive inside as (
      select posts.id, posts.closed_in, thread.due
      from (select id, ${DUE} as due from ${threads} where ${isAnyOf(threads.id, threadIds, "bigint")} offset 0) as thread
        join ${posts} on posts.thread_id = thread.id
      union all
      select posts.id, posts.closed_in, inside.due from inside join ${posts} on posts.parent_id = inside.id)
    select id from inside where closed_in is distinct from due`);
  return idsOf(found);
}

export async function relistPosts(ids: Id[]): Promise<void> {
  await transaction(async () => {
    const locked = await lockPostsWhere(isAnyOf(posts.id, ids, "bigint"));
    const dueOf = await closedForumsOf(locked);
    const moving = locked.filter((post) => post.closedIn !== dueOf(post));
    const table = unnestRows(moving, { id: ["bigint", (it) => it.id], due: ["bigint", dueOf] });
    await tx().execute(
      sql`update ${posts} set closed_in = due from ${table} where posts.id = given.id`,
    );

    await lockCounters();
    await shiftPoints(idsOf(moving.filter((post) => post.closedIn === null)), -1);
    await shiftPoints(idsOf(moving.filter((post) => dueOf(post) === null)), 1);
    await lockRanks();
    await moveEntries(
      moving.flatMap((post) => movesOf(post.id, sharedListsOf(post), post.closedIn, dueOf(post))),
    );
  });
  await countTags(await findTagsOf(ids));
}

/** The lists in which a forum's post may stand among posts from elsewhere. */
function sharedListsOf({ authorId, tags, hasMedia }: Post): List[] {
  return [
    repliesList(authorId),
    trendingList(),
    ...tags.map(tagList),
    ...(hasMedia ? [mediaList(authorId)] : []),
  ];
}

function movesOf(item: Id, lists: List[], from: Id | null, to: Id | null): Move[] {
  return lists.map((list) => ({ item, from: forAudience(list, from), to: forAudience(list, to) }));
}

/** Selects the threads whose own listing is wrong. */
export const isMislistedThread = sql<boolean>`threads.closed_in is distinct from ${DUE}`;
