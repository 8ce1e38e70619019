import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { forums, threads } from "@/db/schema/forums";
import { accountColumns } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import { slotsFor, valueOf, type Slot } from "@/lib/lists/page";
import { sizesOf } from "@/lib/lists/peek";
import { found } from "@/lib/platform/errors";
import { db, isAnyOf } from "@/lib/platform/postgres";
import { threadList } from "@/lib/posts/lists";
import type { ThreadView } from "./view";

/** A thread is there for as long as it has a published post. */
export async function presentThreads(_viewer: Viewer, ids: Id[]): Promise<Slot<ThreadView>[]> {
  const loaded = await db()
    .select({
      id: threads.id,
      forum: forums.slug,
      title: threads.title,
      author: accountColumns,
      publishedAt: threads.publishedAt,
      lastPostAt: threads.lastPostAt,
    })
    .from(threads)
    .innerJoin(forums, eq(forums.id, threads.forumId))
    .innerJoin(accounts, eq(accounts.id, threads.authorId))
    .where(isAnyOf(threads.id, ids, "bigint"));
  const sizes = await sizesOf(loaded.map((thread) => threadList(thread.id)));

  const views = loaded.map((thread, index): ThreadView => ({
    ...thread,
    publishedAt: thread.publishedAt.toISOString(),
    lastPostAt: (thread.lastPostAt ?? thread.publishedAt).toISOString(),
    counts: { posts: sizes[index] ?? 0 },
  }));
  return slotsFor(
    ids,
    views.filter((thread) => thread.counts.posts > 0),
  );
}

export async function getThread(viewer: Viewer, id: Id): Promise<ThreadView> {
  const [slot] = await presentThreads(viewer, [id]);
  return found(valueOf(slot), "thread");
}
