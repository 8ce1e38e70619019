import { and, eq, inArray, lte, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Job } from "@/lib/platform/jobs";
import { transaction, type Transaction } from "@/lib/platform/postgres";
import { applyAction } from "@/lib/posts/apply-action";
import { idsOf, lockPostsWhere, POSTS_PER_TRANSACTION } from "@/lib/posts/post";
import { PUBLISH_DUE_POSTS } from "@/lib/posts/schedule";
import { findObstacles } from "./obstacles";
import { pullPosts } from "./pull-posts";

export const publishDuePosts: Job = {
  ...PUBLISH_DUE_POSTS,
  async run() {
    while (await transaction(publishSome));
  },
};

/** Gives whether there may be more. One that can no longer go where it was meant to is a draft again. */
async function publishSome(tx: Transaction): Promise<boolean> {
  const isDue = and(eq(posts.status, "scheduled"), lte(posts.publishedAt, sql`now()`));
  const earliest = await tx
    .select({ id: posts.id })
    .from(posts)
    .where(isDue)
    .orderBy(posts.publishedAt, posts.id)
    .limit(POSTS_PER_TRANSACTION);
  if (earliest.length === 0) return false;

  const due = await lockPostsWhere(tx, and(isDue, inArray(posts.id, idsOf(earliest))));
  const obstacles = await findObstacles(tx, due);
  if (obstacles.size === 0) await applyAction(tx, due, "fall_due");
  else
    await pullPosts(
      tx,
      due.filter(({ id }) => obstacles.has(id)),
      "withdraw",
    );
  return true;
}
