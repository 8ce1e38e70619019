import { eq } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { isPublished } from "@/lib/access/status";
import type { Post } from "@/lib/content/posts/post";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_TITLE_CHARACTERS } from "@/lib/platform/limits";
import { db, isAnyOf, ROWS_PER_INSERT, tx } from "@/lib/platform/postgres/database";
import { filledTextUpTo } from "@/lib/platform/validation";
import { audienceOf, type Forum, type Thread } from "./entries";

export const titleSchema = filledTextUpTo(MAX_TITLE_CHARACTERS);

/** The caller adds the threads' opening posts and list entries in the same transaction. */
export async function insertThreads(newThreads: Thread[]): Promise<void> {
  for (const some of chunks(newThreads, ROWS_PER_INSERT)) await tx().insert(threads).values(some);
}

export function threadOpenedBy(opening: Post, forum: Forum, title: string): Thread {
  const { id, authorId, publishedAt } = opening;
  const lastPostAt = isPublished(opening) ? publishedAt : null;
  const where = { forumId: forum.id, closedIn: audienceOf(forum) };
  const untouched = { isLocked: false, pinnedAt: null, answerId: null, mergingInto: null };
  return { id, ...where, authorId, title, publishedAt, lastPostAt, ...untouched };
}

/** Gives the threads that these posts are in, each once. */
export async function threadIdsOf(postIds: Id[]): Promise<Id[]> {
  const found = await db()
    .selectDistinct({ threadId: posts.threadId })
    .from(posts)
    .where(isAnyOf(posts.id, postIds, "bigint"));
  return found.flatMap(({ threadId }) => threadId ?? []);
}

/** Gives the title of the thread that a post opens, if it opens one. */
export async function titleOf({ id, threadId }: Post): Promise<string | undefined> {
  if (id !== threadId) return undefined;
  const [thread] = await db().select().from(threads).where(eq(threads.id, id));
  return thread?.title;
}

/** Changes no list, so use it only on a thread that has never been public. */
export async function reviseThread(
  id: Id,
  fields: Partial<Pick<Thread, "title" | "publishedAt">>,
): Promise<void> {
  await tx().update(threads).set(fields).where(eq(threads.id, id));
}
