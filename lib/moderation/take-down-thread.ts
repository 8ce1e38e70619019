import { and, eq, inArray, isNull, sql, type SQL } from "drizzle-orm";
import { forums, threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { canModerate } from "@/lib/access/posts";
import { refusalFor, STAFF_MAY_OVERRULE } from "@/lib/access/writing";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { getModeratedThread } from "@/lib/content/forums/present-threads";
import { applyAction } from "@/lib/content/posts/apply-action";
import { inBatches } from "@/lib/content/posts/batches";
import { statusesBefore } from "@/lib/content/posts/lifecycle";
import { findOncePublic, idsOf, POSTS_PER_TRANSACTION, type Post } from "@/lib/content/posts/post";
import { chunks } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf, rows, tx } from "@/lib/platform/postgres/database";
import { findObstacles } from "@/lib/publishing/obstacles";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { writeLog } from "@/lib/site/audit-log/write-log";

/** Takes down a thread's posts and their comments. If it is interrupted, the thread is still there to try again. */
export async function takeDownThread(moderator: Member, id: Id, reason = ""): Promise<void> {
  const { title, author } = await getModeratedThread(moderator, id);
  const opening = found(await findOncePublic(moderator, id), "thread");
  authorize(canModerate(moderator, opening), "Only staff may take down this thread.");
  await changeAllIn(
    id,
    inArray(posts.status, statusesBefore("take_down")),
    "deepest first",
    (batch) => pullPosts(batch, "take_down", { reason, removedWith: "thread" }),
  );
  await writeLog(moderator, {
    action: "take_down_thread",
    postId: id,
    accountId: author.id,
    details: { title, reason },
  });
}

/** Brings back what went with the thread, and not what was taken down singly. */
export async function restoreThread(moderator: Member, id: Id): Promise<void> {
  const post = await findOncePublic(moderator, id);
  const opening = found(post?.threadId === id ? post : undefined, "thread");
  authorize(canModerate(moderator, opening), "Only a moderator of its forum may do this.");
  const [thread] = await db()
    .select({ id: threads.id })
    .from(threads)
    .innerJoin(forums, and(eq(forums.id, threads.forumId), isNull(forums.deletedAt)))
    .where(eq(threads.id, id));
  if (!thread) throw refusalFor("forum_gone");

  if (await changeAllIn(id, eq(posts.removedWith, "thread"), "topmost first", reinstate))
    await writeLog(moderator, {
      action: "restore_thread",
      postId: id,
      accountId: opening.authorId,
    });
}

async function reinstate(batch: Post[]): Promise<void> {
  const obstacles = await findObstacles(batch, [...STAFF_MAY_OVERRULE, "thread_gone"]);
  // Posts with an obstacle stay down, as if they had been taken down singly.
  await tx()
    .update(posts)
    .set({ removedWith: null })
    .where(isAnyOf(posts.id, [...obstacles.keys()], "bigint"));
  await applyAction(
    batch.filter(({ id }) => !obstacles.has(id)),
    "reinstate",
    { reason: null },
  );
}

/** Changes the thread's posts and comments that match, until none does. Gives whether any did. */
async function changeAllIn(
  thread: Id,
  filter: SQL,
  order: "deepest first" | "topmost first",
  change: (locked: Post[]) => Promise<void>,
): Promise<boolean> {
  for (let hasChanged = false; ; hasChanged = true) {
    const ids = idsOf(
      await rows<{ id: Id }>(sql`
      with recursive inside as (
        select id, (id <> ${thread})::int as depth, ${filter} as is_due from ${posts} where thread_id = ${thread}
        union all
        select posts.id, depth + 1, ${filter} from inside join ${posts} on posts.parent_id = inside.id)
      select id from inside where is_due order by depth`),
    );
    if (ids.length === 0) return hasChanged;
    for (const batch of chunks(
      order === "deepest first" ? ids.reverse() : ids,
      POSTS_PER_TRANSACTION,
    ))
      await inBatches(and(filter, isAnyOf(posts.id, batch, "bigint")), change);
  }
}
