import { and, eq, lte, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { emit } from "@/lib/platform/events";
import { enqueue, type Job } from "@/lib/platform/jobs";
import { isAnyOf, transaction, type Transaction } from "@/lib/platform/postgres";
import { listPosts } from "./list-posts";
import { standingColumns, type Post } from "./post";

const POSTS_PER_TRANSACTION = 1000;

export const publishDuePosts: Job = {
  name: "publish_due_posts",
  async run() {
    while ((await transaction(publishBatch)) > 0);
  },
};

/** Queues one job for each instant at which some of these posts are due. */
export async function schedulePublishing(tx: Transaction, newPosts: Post[]): Promise<void> {
  const scheduled = newPosts.filter((post) => post.status === "scheduled");
  for (const time of new Set(scheduled.map((post) => post.publishedAt.getTime()))) {
    await enqueue(tx, publishDuePosts, undefined, new Date(time));
  }
}

async function publishBatch(tx: Transaction): Promise<number> {
  const due = await tx
    .select({ id: posts.id })
    .from(posts)
    .where(and(eq(posts.status, "scheduled"), lte(posts.publishedAt, sql`now()`)))
    .orderBy(posts.publishedAt, posts.id)
    .limit(POSTS_PER_TRANSACTION)
    .for("no key update");
  const ids = due.map((post) => post.id);

  const published = await tx
    .update(posts)
    .set({ status: "published", wasPublic: true })
    .where(isAnyOf(posts.id, ids, "bigint"))
    .returning(standingColumns);
  await listPosts(tx, published);
  await emit(tx, "post.published", ids);
  return ids.length;
}
