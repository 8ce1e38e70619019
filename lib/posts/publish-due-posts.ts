import { and, eq, lte, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Job } from "@/lib/platform/jobs";
import { transaction, type Transaction } from "@/lib/platform/postgres";
import { applyAction } from "./apply-action";
import { POSTS_PER_TRANSACTION, standingColumns } from "./post";
import { PUBLISH_DUE_POSTS } from "./schedule";

export const publishDuePosts: Job = {
  ...PUBLISH_DUE_POSTS,
  async run() {
    while ((await transaction(publishBatch)) > 0);
  },
};

async function publishBatch(tx: Transaction): Promise<number> {
  const due = await tx
    .select(standingColumns)
    .from(posts)
    .where(and(eq(posts.status, "scheduled"), lte(posts.publishedAt, sql`now()`)))
    .orderBy(posts.publishedAt, posts.id)
    .limit(POSTS_PER_TRANSACTION)
    .for("no key update");
  await applyAction(tx, due, "fall_due");
  return due.length;
}
