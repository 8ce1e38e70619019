import { sql } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { threadList } from "@/lib/content/posts/entries";
import { replaceEntries } from "@/lib/lists/change-lists";
import { firstKeysOf } from "@/lib/lists/peek";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { prefixOf } from "@/lib/platform/ids/key";
import { COMINGS_AND_GOINGS, type Consumer } from "@/lib/platform/jobs/events";
import { isAnyOf, noteLocks, transaction, tx, unnestRows } from "@/lib/platform/postgres/database";
import { entriesOfThread, type Thread } from "./entries";
import { threadIdsOf } from "./thread";

const THREADS_PER_TRANSACTION = 500;

/** A job bumps threads, because otherwise every reply in a forum would queue for that forum's list. */
export const bumpThreadsOfPosts: Consumer = {
  name: "bump_threads",
  events: [...COMINGS_AND_GOINGS, "thread.changed"],
  async run({ ids }) {
    const threadIds = await threadIdsOf(ids);
    for (const batch of chunks(threadIds, THREADS_PER_TRANSACTION)) await bumpThreads(batch);
  },
};

/** Moves threads to where their last post puts them. A thread with no post leaves its forum. */
export async function bumpThreads(ids: Id[]): Promise<void> {
  await transaction(async () => {
    noteLocks("threads", ids);
    const locked = await tx()
      .select()
      .from(threads)
      .where(isAnyOf(threads.id, ids, "bigint"))
      .orderBy(threads.id)
      .for("no key update");
    const moves = await findMoves(locked);
    if (moves.length === 0) return;

    const table = unnestRows(moves, {
      id: ["bigint", ({ to }) => to.id],
      time: ["timestamptz", ({ to }) => to.lastPostAt?.toISOString() ?? null],
    });
    await tx().execute(
      sql`update ${threads} set last_post_at = given.time from ${table} where threads.id = given.id`,
    );
    await replaceEntries(
      moves.flatMap(({ from }) => entriesOfThread(from)),
      moves.flatMap(({ to }) => entriesOfThread(to)),
    );
  });
}

/** The threads whose `lastPostAt` is out of date, each with what it should be. */
export async function findMoves(stored: Thread[]): Promise<{ from: Thread; to: Thread }[]> {
  const lists = stored.map((thread) => threadList(thread.id));
  const lastKeys = await firstKeysOf(lists, "desc", 1);
  return stored.flatMap((from, index) => {
    const key = lastKeys[index]?.[0];
    // The opening post sorts first, but may be dated after its replies.
    const lastPostAt = key ? new Date(Math.max(prefixOf(key), from.publishedAt.getTime())) : null;
    const isCurrent = lastPostAt?.getTime() === from.lastPostAt?.getTime();
    return isCurrent ? [] : [{ from, to: { ...from, lastPostAt } }];
  });
}
