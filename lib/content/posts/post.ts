import { eq, gt, sql, type SQL } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { isForumModeratorSql, isInAudienceSql, type Standpoint } from "@/lib/access/audiences";
import { canLocate } from "@/lib/access/posts";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf, noteLocks, tx } from "@/lib/platform/postgres/database";
import { opaqueParam } from "@/lib/platform/postgres/fragments";
import { prepared } from "@/lib/platform/postgres/prepared";

/** All that decides where a post stands and who may touch it. */
export const postColumns = {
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
  version: posts.version,
  reason: posts.reason,
  followersOf: posts.followersOf,
  closedIn: posts.closedIn,
  hasMedia: sql<boolean>`${posts.media} <> '[]'`,
};

export type Post = Pick<
  typeof posts.$inferSelect,
  Exclude<keyof typeof postColumns, "hasMedia">
> & { hasMedia: boolean };

export const POSTS_PER_TRANSACTION = 1000;

export const idsOf = (some: { id: Id }[]): Id[] => some.map(({ id }) => id);

const selectPost = prepared("post", (db) =>
  db
    .select(postColumns)
    .from(posts)
    .where(eq(posts.id, sql.placeholder("id"))),
);

/** Gives a post unjudged. To judge it, use `visibleTo`. To show it, use `loadPosts`. */
export async function findPost(id: Id): Promise<Post | undefined> {
  const [post] = await selectPost({ id });
  return post;
}

/** A post with the viewer's standpoint. `isForAnyone` says whether a visitor is in its audience too. */
export type SeenPost = Post & Standpoint & { isForAnyone: boolean };

const viewerId = opaqueParam("viewer", "bigint");
const selectSeenPost = prepared("seen_post", (db) =>
  db
    .select({
      ...postColumns,
      isInAudience: sql<boolean>`${isInAudienceSql(viewerId)}`,
      isForumModerator: sql<boolean>`${isForumModeratorSql(viewerId)}`,
      isForAnyone: sql<boolean>`${isInAudienceSql(undefined)}`,
    })
    .from(posts)
    .where(eq(posts.id, sql.placeholder("id"))),
);

/** Like `findPost`, with all that a rule about this viewer needs. */
export async function findPostFor(viewer: Viewer, id: Id): Promise<SeenPost | undefined> {
  const [post] = await selectSeenPost({ id, viewer: viewer.id });
  return post;
}

/** Also finds a removed post, because the comments and replies below it stay readable. */
export async function findOncePublic(viewer: Viewer, id: Id): Promise<SeenPost | undefined> {
  const post = await findPostFor(viewer, id);
  return post && canLocate(viewer, post) ? post : undefined;
}

export async function findQuoted(id: Id): Promise<Post | undefined> {
  const [post] = await db().select({ quoteOf: posts.quoteOf }).from(posts).where(eq(posts.id, id));
  return post?.quoteOf ? findPost(post.quoteOf) : undefined;
}

export function findPosts(ids: Id[]): Promise<Post[]> {
  return db()
    .select(postColumns)
    .from(posts)
    .where(isAnyOf(posts.id, ids, "bigint"));
}

/** Gives the next batch of ids, for a walk through all posts. */
export async function postIdsAfter(after: Id, limit: number): Promise<Id[]> {
  const { id } = posts;
  const batch = await db().select({ id }).from(posts).where(gt(id, after)).orderBy(id).limit(limit);
  return batch.map((post) => post.id);
}

/** This lock does not hold up new comments, whose foreign key points at the row. */
export async function lockPostsWhere(filter: SQL | undefined): Promise<Post[]> {
  const locked = await tx()
    .select(postColumns)
    .from(posts)
    .where(filter)
    .orderBy(posts.id)
    .for("no key update");
  noteLocks("posts", idsOf(locked));
  return locked;
}

export async function lockPost(id: Id): Promise<Post | undefined> {
  const [post] = await lockPostsWhere(eq(posts.id, id));
  return post;
}
