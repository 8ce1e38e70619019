import { and, eq, getTableColumns, lt, or, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { counters, unnamedCounts } from "@/db/schema/counters";
import { forums, threads } from "@/db/schema/forums";
import { oldUrls, pinnedPosts, posts, postVersions } from "@/db/schema/posts";
import { unreadableForumsSql } from "@/lib/access/audiences";
import { isPublishedSql } from "@/lib/access/sql";
import { bodyColumn } from "@/lib/content/posts/body";
import type { Version } from "@/lib/content/posts/versions";
import { groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";

export type ItemRow = Omit<typeof posts.$inferSelect, "body" | "html"> & {
  body: string;
  author: string;
  /** The thread that this post opens, if any. */
  thread: typeof threads.$inferSelect | null;
  forum: string | null;
  /** The post opens a thread that still has a public post, so the thread's title is visible. */
  isThreadUp: boolean;
  views: number | null;
  unnamed: typeof unnamedCounts.$inferSelect | null;
  oldUrl: string | null;
  /** Its author has pinned it to their profile. */
  isPinned: boolean;
  /** It is marked as the answer to its thread. */
  isAnswer: boolean;
};

const { html: _, ...columns } = getTableColumns(posts);

/** Selects posts in order of id. A `reader` is told nothing of a thread in a forum that they may not read. */
export function selectItems(
  reader: Id | undefined,
  ...filters: (SQL | undefined)[]
): { limit(rows: number): PromiseLike<ItemRow[]> } & PromiseLike<ItemRow[]> {
  const isOpen = reader
    ? sql`threads.forum_id <> all(${unreadableForumsSql(sql`${reader}::bigint`)})`
    : sql`true`;
  return db()
    .select({
      ...columns,
      body: bodyColumn,
      author: accounts.handle,
      thread: threads,
      forum: forums.slug,
      isThreadUp: sql<boolean>`threads.id is not null and ${isOpen} and exists (
        select from posts as reply where reply.thread_id = threads.id and ${isPublishedSql("reply")})`,
      views: counters.views,
      unnamed: unnamedCounts,
      oldUrl: oldUrls.url,
      isPinned: sql<boolean>`${pinnedPosts.postId} is not null`,
      isAnswer: sql<boolean>`(select home.answer_id = posts.id from threads as home where home.id = posts.thread_id) is true`,
    })
    .from(posts)
    .innerJoin(accounts, eq(accounts.id, posts.authorId))
    .leftJoin(threads, eq(threads.id, posts.id))
    .leftJoin(forums, and(eq(forums.id, threads.forumId), isOpen))
    .leftJoin(counters, eq(counters.item, posts.id))
    .leftJoin(unnamedCounts, eq(unnamedCounts.item, posts.id))
    .leftJoin(oldUrls, eq(oldUrls.postId, posts.id))
    .leftJoin(pinnedPosts, eq(pinnedPosts.postId, posts.id))
    .where(and(...filters))
    .orderBy(posts.id);
}

export async function itemsById(reader: Id | undefined, ids: Id[]): Promise<ItemRow[]> {
  return ids.length > 0 ? selectItems(reader, isAnyOf(posts.id, ids, "bigint")) : [];
}

/** Each post's earlier versions, oldest first. Edits that are in review or were rejected are left out. */
export async function earlierVersions(items: ItemRow[]): Promise<Map<Id, Version[]>> {
  const edited = items.filter(({ version }) => version > 1);
  const isEarlier = edited.map(({ id, version }) =>
    and(eq(postVersions.postId, id), lt(postVersions.number, version)),
  );
  const versions =
    edited.length > 0
      ? await db()
          .select()
          .from(postVersions)
          .where(or(...isEarlier))
          .orderBy(postVersions.number)
      : [];
  return groupBy(versions, ({ postId }) => postId);
}
