import { gt } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import type { Fault, Skipped } from "@/lib/lists/check/fault";
import type { Id } from "@/lib/platform/ids/id";
import { isBehind } from "@/lib/platform/jobs/events";
import { db, snapshot } from "@/lib/platform/postgres/database";
import { bumpThreads, bumpThreadsOfPosts, findMoves } from "./bump-threads";

const BATCH_SIZE = 1000;

/** Finds threads whose last activity is wrong, with no job on its way to put it right. */
export async function* findStaleThreads(skipped: Skipped): AsyncGenerator<Fault> {
  let after: Id | undefined = "0";
  while (after !== undefined) {
    const { stale, last } = await checkBatch(after, skipped);
    for (const id of stale) {
      yield {
        description: `Thread ${id} is not dated by its last post.`,
        repair: () => bumpThreads([id]),
      };
    }
    after = last;
  }
}

function checkBatch(after: Id, skipped: Skipped): Promise<{ stale: Id[]; last: Id | undefined }> {
  return snapshot(async () => {
    const batch = await db()
      .select()
      .from(threads)
      .where(gt(threads.id, after))
      .orderBy(threads.id)
      .limit(BATCH_SIZE);
    const mustSkip = await isBehind(bumpThreadsOfPosts);
    if (mustSkip) skipped.add("forum-active").add("threads-active");
    const moves = mustSkip ? [] : await findMoves(batch);
    return { stale: moves.map(({ from }) => from.id), last: batch.at(-1)?.id };
  });
}
