import { eq, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import { changeLists } from "@/lib/lists/change-lists";
import { emit } from "@/lib/platform/events";
import { transaction, type Transaction } from "@/lib/platform/postgres";
import { placesOf } from "./lists";
import { lockPost } from "./post";
import { canDelete, isAuthor, visibleTo } from "./rules";

/** The row stays, so that replies and comments keep their place and a link finds its neighbours. */
export async function deletePost(viewer: Member, id: Id): Promise<void> {
  await transaction(async (tx) => {
    const post = visibleTo(viewer, await lockPost(tx, id));
    authorize(canDelete(viewer, post), "Only its author or a moderator may delete a post.");
    const status = isAuthor(viewer, post) ? "deleted" : "taken_down";
    await tx.update(posts).set({ status }).where(eq(posts.id, id));
    if (!post.wasPublic) await cancelAnswersTo(tx, id);
    await changeLists(tx, { remove: placesOf(post) });
    if (post.wasPublic) await emit(tx, "post.removed", [id]);
  });
}

/** Records may schedule replies and comments along with a post. They would give away what was cancelled. */
async function cancelAnswersTo(tx: Transaction, id: Id): Promise<void> {
  await tx.execute(sql`
    update ${posts} set status = 'deleted'
    where status = 'scheduled' and (
      thread_id = ${id} or ${id} = any(ancestors)
      or ancestors[1] in (select id from ${posts} where thread_id = ${id})
    )`);
}
