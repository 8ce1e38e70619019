import { sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import { emit } from "@/lib/platform/events";
import { array, isAnyOf, transaction, type Transaction } from "@/lib/platform/postgres";
import { unlistPosts } from "./list-posts";
import { lockPost, type Post } from "./post";
import { canDelete, isAuthor, visibleTo } from "./rules";

export async function deletePost(viewer: Member, id: Id): Promise<void> {
  await transaction(async (tx) => {
    const post = visibleTo(viewer, await lockPost(tx, id));
    authorize(canDelete(viewer, post), "Only its author or a moderator may delete a post.");
    await removePosts(tx, [post], isAuthor(viewer, post) ? "deleted" : "taken_down");
  });
}

/** The rows stay, so that replies and comments keep their place and a link finds its neighbours. */
export async function removePosts(
  tx: Transaction,
  locked: Post[],
  status: "deleted" | "taken_down",
): Promise<void> {
  const idsOf = (some: Post[]): Id[] => some.map(({ id }) => id);
  await tx
    .update(posts)
    .set({ status, latitude: null, longitude: null })
    .where(isAnyOf(posts.id, idsOf(locked), "bigint"));
  await cancelAnswersTo(tx, idsOf(locked.filter((post) => !post.wasPublic)));
  await unlistPosts(tx, locked);
  await emit(tx, "post.removed", idsOf(locked.filter((post) => post.wasPublic)));
}

/** Records may schedule replies and comments along with a post. They would give away what was cancelled. */
async function cancelAnswersTo(tx: Transaction, ids: Id[]): Promise<void> {
  if (ids.length === 0) return;
  const cancelled = array(ids, "bigint");
  await tx.execute(sql`
    update ${posts} set status = 'deleted'
    where status = 'scheduled' and (
      thread_id = any(${cancelled}) or ancestors && ${cancelled}
      or ancestors[1] in (select id from ${posts} where thread_id = any(${cancelled}))
    )`);
}
