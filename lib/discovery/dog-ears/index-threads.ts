// The jobs that keep the unread index in step with threads, and the check of their work.
import { gt } from "drizzle-orm";
import { unreadIndex } from "@/db/schema/dog-ears";
import { threads } from "@/db/schema/forums";
import { threadIdsOf } from "@/lib/content/forums/thread";
import { idsOf } from "@/lib/content/posts/post";
import type { Fault, Skipped } from "@/lib/lists/check/fault";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { isBehind, type Consumer } from "@/lib/platform/jobs/events";
import { db, isAnyOf, snapshot, transaction } from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";
import {
  addMissingRows,
  dropStaleRows,
  findWrongRows,
  hintAtReaders,
  type IndexRow,
} from "./unread-index";

/** Few, because a member who saves a dog-ear in a thread waits for the transaction. */
const THREADS_PER_TRANSACTION = 25;
const THREADS_PER_CHECK = 500;

/** A new post can only make a thread unread, so the readers who are already behind are not looked at again. */
export const markThreadsUnread: Consumer = {
  name: "mark_threads_unread",
  events: ["post.published", "post.restored", "thread.upgraded"],
  run: async ({ ids }) =>
    updateIndex(await threadIdsOf(ids), (batch) => addMissingRows({ ids: batch })),
};

export const recheckUnreadThreads: Consumer = {
  name: "recheck_unread_threads",
  events: ["post.removed", "thread.changed"],
  run: async ({ ids }) => updateIndex(await threadIdsOf(ids), recheck),
};

/** Also gives the rows that stay, because a thread that has moved is counted under another forum. */
async function recheck(ids: Id[]): Promise<IndexRow[]> {
  const dropped = await dropStaleRows({ ids });
  await addMissingRows({ ids });
  const kept = await db()
    .select({ account: unreadIndex.accountId, thread: unreadIndex.threadId })
    .from(unreadIndex)
    .where(isAnyOf(unreadIndex.threadId, ids, "bigint"));
  return [...dropped, ...kept];
}

async function updateIndex(ids: Id[], update: (batch: Id[]) => Promise<IndexRow[]>): Promise<void> {
  for (const batch of chunks(ids, THREADS_PER_TRANSACTION)) {
    const changed = await transaction(async () => {
      await lockWork("unread index");
      return update(batch);
    });
    await hintAtReaders(changed);
  }
}

export async function* findWrongUnreadIndex(skipped: Skipped): AsyncGenerator<Fault> {
  for (let after: Id | undefined = "0"; after !== undefined;) {
    const { wrong, last } = await checkThreadsAfter(after, skipped);
    yield* [...new Set(wrong.map(({ thread }) => thread))].map((id) => ({
      description: `Thread ${id} is not marked as unread for the right accounts.`,
      repair: () => updateIndex([id], recheck),
    }));
    after = last;
  }
}

function checkThreadsAfter(
  after: Id,
  skipped: Skipped,
): Promise<{ wrong: IndexRow[]; last: Id | undefined }> {
  return snapshot(async () => {
    const { id } = threads;
    const ids = idsOf(
      await db()
        .select({ id })
        .from(threads)
        .where(gt(id, after))
        .orderBy(id)
        .limit(THREADS_PER_CHECK),
    );
    const mustSkip = (await isBehind(markThreadsUnread)) || (await isBehind(recheckUnreadThreads));
    if (mustSkip) skipped.add("unread");
    return { wrong: mustSkip ? [] : await findWrongRows({ ids }), last: ids.at(-1) };
  });
}
