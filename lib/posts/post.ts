import { eq, gt, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Id } from "@/lib/ids/id";
import { db, isAnyOf, type Transaction } from "@/lib/platform/postgres";
import { prepared } from "@/lib/platform/prepared";

/** All that decides where a post stands and who may touch it. */
export const standingColumns = {
  id: posts.id,
  authorId: posts.authorId,
  threadId: posts.threadId,
  ancestors: posts.ancestors,
  repostOf: posts.repostOf,
  tags: posts.tags,
  latitude: posts.latitude,
  status: posts.status,
  wasPublic: posts.wasPublic,
  publishedAt: posts.publishedAt,
};

export type Post = Pick<typeof posts.$inferSelect, keyof typeof standingColumns>;

const selectPost = prepared("post", (db) =>
  db
    .select(standingColumns)
    .from(posts)
    .where(eq(posts.id, sql.placeholder("id"))),
);

export async function findPost(id: Id): Promise<Post | undefined> {
  const [post] = await selectPost({ id });
  return post;
}

export function findPosts(ids: Id[]): Promise<Post[]> {
  return db()
    .select(standingColumns)
    .from(posts)
    .where(isAnyOf(posts.id, ids, "bigint"));
}

/** For going through all posts in batches. */
export async function postIdsAfter(after: Id, limit: number): Promise<Id[]> {
  const { id } = posts;
  const batch = await db().select({ id }).from(posts).where(gt(id, after)).orderBy(id).limit(limit);
  return batch.map((post) => post.id);
}

/** A lock that does not hold up new comments, whose foreign key points at the row. */
export async function lockPost(tx: Transaction, id: Id): Promise<Post | undefined> {
  const query = tx.select(standingColumns).from(posts).where(eq(posts.id, id));
  const [post] = await query.for("no key update");
  return post;
}
