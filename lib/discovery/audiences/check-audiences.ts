import { gt } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { RELIST_AUDIENCES } from "@/lib/content/forums/closed-forums";
import { idsOf, POSTS_PER_TRANSACTION } from "@/lib/content/posts/post";
import type { Fault, Skipped } from "@/lib/lists/check/fault";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { isBehind } from "@/lib/platform/jobs/events";
import { db, snapshot } from "@/lib/platform/postgres/database";
import { findMislistedPosts, isMislistedThread, relistPosts, relistThreads } from "./relist";

const THREADS_PER_CHECK = 200;

/** Finds what is listed for the wrong audience, with no job on its way to put it right. */
export async function* findWrongAudiences(skipped: Skipped): AsyncGenerator<Fault> {
  for (let after: Id | undefined = "0"; after !== undefined;) {
    const from: Id = after;
    const { wrong, posts, last } = await snapshot(() => checkThreadsAfter(from, skipped));
    for (const id of wrong)
      yield {
        description: `Thread ${id} is listed for the wrong audience.`,
        repair: () => relistThreads([id]),
      };
    for (const ids of chunks(posts, POSTS_PER_TRANSACTION)) {
      const others = ids.length > 1 ? ` and ${ids.length - 1} more` : "";
      yield {
        description: `The audience is wrong in the lists of post ${ids[0]}${others}.`,
        repair: () => relistPosts(ids),
      };
    }
    after = last;
  }
}

async function checkThreadsAfter(
  after: Id,
  skipped: Skipped,
): Promise<{ wrong: Id[]; posts: Id[]; last: Id | undefined }> {
  if (await isBehind({ ...RELIST_AUDIENCES, events: [] })) {
    skipped.add("audiences");
    return { wrong: [], posts: [], last: undefined };
  }
  const { id } = threads;
  const batch = await db()
    .select({ id, isWrong: isMislistedThread })
    .from(threads)
    .where(gt(id, after))
    .orderBy(id)
    .limit(THREADS_PER_CHECK);
  const wrong = idsOf(batch.filter(({ isWrong }) => isWrong));
  return { wrong, posts: await findMislistedPosts(idsOf(batch)), last: batch.at(-1)?.id };
}
