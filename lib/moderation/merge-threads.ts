// A merge locks a thread, moves its replies in batches, and ends with one transaction that moves the opening post
// and deletes the thread. The opening post is then an ordinary reply, which a later split can make an opening post again.
import { and, eq, ne } from "drizzle-orm";
import { dogEars, unreadIndex } from "@/db/schema/dog-ears";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import type { Member } from "@/lib/accounts/viewer";
import {
  allThreadsByHeatList,
  entriesOfThread,
  threadsByHeatList,
  type Thread,
} from "@/lib/content/forums/entries";
import { awaitWriters } from "@/lib/content/forums/hold-threads";
import { getModeratedThread } from "@/lib/content/forums/present-threads";
import { inBatches } from "@/lib/content/posts/batches";
import { threadList } from "@/lib/content/posts/entries";
import { findOncePublic, lockPostsWhere } from "@/lib/content/posts/post";
import { hintAtEntries } from "@/lib/delivery/live/hints";
import { carryWatchers } from "@/lib/delivery/notifications/watches";
import { hintAtReaders } from "@/lib/discovery/dog-ears/unread-index";
import { lockRanks } from "@/lib/discovery/hot/rerank";
import { forAudience, type Entry } from "@/lib/lists/list";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { enqueue, type Job } from "@/lib/platform/jobs/job";
import { MAX_POSTS_MERGED_AT_ONCE } from "@/lib/platform/limits";
import { db, isAnyOf, noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";
import { MINUTE_MS } from "@/lib/platform/time";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { shiftPosts } from "./move-posts";

const RESUME_AFTER_MS = 5 * MINUTE_MS;

/** Gives whether the merge has ended. A job goes on with a big thread. Repeating it changes nothing. */
export async function mergeThread(moderator: Member, id: Id, into: Id): Promise<boolean> {
  await getModeratedThread(moderator, into);
  if (id === into) throw new Refusal("invalid_request", "into: must be another thread");
  if ((await findOncePublic(moderator, id))?.threadId === into) return true;

  const { title, author, counts } = await getModeratedThread(moderator, id);
  const isBig = counts.posts > MAX_POSTS_MERGED_AT_ONCE;
  await transaction(async () => {
    await awaitWriters(id);
    const locked = await lockThreads([id, into]);
    const [thread] = [id, into].map((wanted) =>
      found(
        locked.find((it) => it.id === wanted),
        "thread",
      ),
    );
    if (thread?.mergingInto === into) return;
    await refuseIfMerging(id, locked);

    await tx().update(threads).set({ isLocked: true, mergingInto: into }).where(eq(threads.id, id));
    await enqueue(finishMerge, { id }, isBig ? undefined : new Date(Date.now() + RESUME_AFTER_MS));
    await writeLog(moderator, {
      action: "merge_threads",
      postId: id,
      accountId: author.id,
      details: { title, to: into },
    });
  });
  if (!isBig) await finishMerge.run({ id });
  return !isBig;
}

function lockThreads(ids: Id[]): Promise<Thread[]> {
  noteLocks("threads", ids);
  return tx()
    .select()
    .from(threads)
    .where(isAnyOf(threads.id, ids, "bigint"))
    .orderBy(threads.id)
    .for("no key update");
}

/** Posts must not move into a thread that is about to be deleted. */
async function refuseIfMerging(id: Id, pair: Thread[]): Promise<void> {
  const isReceiving = (await tx().$count(threads, eq(threads.mergingInto, id))) > 0;
  if (isReceiving || pair.some(({ mergingInto }) => mergingInto))
    throw new Refusal(
      "conflict",
      "One of these threads is being merged. Try again when that has ended.",
      { detail: "merging" },
    );
}

/** Does a big merge, or finishes one whose request was interrupted. Otherwise it finds nothing left to do. */
export const finishMerge: Job<{ id: Id }> = {
  name: "finish_merge",
  isBacklog: true,
  async run({ id }) {
    for (;;) {
      const [thread] = await db().select().from(threads).where(eq(threads.id, id));
      const into = thread?.mergingInto;
      if (!into) return;
      await inBatches(and(eq(posts.threadId, id), ne(posts.id, id)), (batch) =>
        shiftPosts(batch, into),
      );
      const { left, readers } = await transaction(() => dissolve(id, into));
      await hintAtEntries(left);
      await hintAtReaders(readers);
    }
  },
};

/** Changes nothing if a reply has come meanwhile. Gives the entries that the thread had, and those who had it unread. */
async function dissolve(id: Id, into: Id): Promise<{ left: Entry[]; readers: { account: Id }[] }> {
  const opening = await lockPostsWhere(eq(posts.id, id));
  await awaitWriters(id);
  await lockRanks();
  const [thread] = await lockThreads([id]);
  const hasReplies = (await tx().$count(posts, and(eq(posts.threadId, id), ne(posts.id, id)))) > 0;
  if (!thread || hasReplies) return { left: [], readers: [] };

  await lockWork("unread index");
  await carryWatchers(id, into);
  await tx()
    .delete(dogEars)
    .where(eq(dogEars.list, threadList(id).id));
  const readers = await tx()
    .delete(unreadIndex)
    .where(eq(unreadIndex.threadId, id))
    .returning({ account: unreadIndex.accountId });

  const key = makeKey(0, id);
  const ranked = [
    threadsByHeatList(thread.forumId),
    forAudience(allThreadsByHeatList(), thread.closedIn),
  ];
  const left = [...entriesOfThread(thread), ...ranked.map((list) => ({ list, key }))];
  await shiftPosts(opening, into, { remove: left });
  await tx().delete(threads).where(eq(threads.id, id));
  return { left: [...left, { list: threadList(id), key }], readers };
}
