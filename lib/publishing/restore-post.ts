import { and, eq } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { canInspect, canModerate } from "@/lib/access/posts";
import { wasEverPublic } from "@/lib/access/status";
import { STAFF_MAY_OVERRULE } from "@/lib/access/writing";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { applyAction } from "@/lib/content/posts/apply-action";
import { refuseUnlessAllowed } from "@/lib/content/posts/lifecycle";
import { lockPost, type Post, type SeenPost } from "@/lib/content/posts/post";
import { getVersion } from "@/lib/content/posts/versions";
import { visibleTo } from "@/lib/content/posts/visible-to";
import type { Id } from "@/lib/platform/ids/id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { refuseIfObstructed } from "./obstacles";
import { refuseIfEmpty } from "./writing";

/** A post's author undoes a deletion, and a moderator a takedown. Neither can undo the other's. */
export async function restorePost(viewer: Member, id: Id): Promise<void> {
  await transaction(async () => {
    const post = await visibleTo(viewer, await lockPost(id), canInspect);
    authorize(post.repostOf === null, "A repost is not restored. Repost its original again.");
    await (post.status === "taken_down" ? reinstate(viewer, post) : undelete(post));
  });
}

async function undelete(post: Post): Promise<void> {
  refuseUnlessAllowed(post, "undelete");
  if (wasEverPublic(post)) await refuseIfObstructed(post);
  refuseIfEmpty(await getVersion(post));
  await applyAction([post], "undelete");
}

async function reinstate(moderator: Member, post: SeenPost): Promise<void> {
  authorize(
    canModerate(moderator, post),
    "Only a moderator may restore a post that was taken down.",
  );
  const wasDeleted = await tx().$count(
    posts,
    and(eq(posts.id, post.id), eq(posts.removedWith, "deletion")),
  );
  if (!wasDeleted) await refuseIfObstructed(post, STAFF_MAY_OVERRULE);
  await applyAction([post], wasDeleted ? "hand_back" : "reinstate", { reason: null });
  await writeLog(moderator, { action: "reinstate", postId: post.id, accountId: post.authorId });
}
