import { canDelete, canInspect, canModerate, isAuthor } from "@/lib/access/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { refuseUnlessAllowed } from "@/lib/content/posts/lifecycle";
import { lockPost, type Post } from "@/lib/content/posts/post";
import { visibleTo } from "@/lib/content/posts/visible-to";
import type { Id } from "@/lib/platform/ids/id";
import { transaction } from "@/lib/platform/postgres/database";
import { writeLog, type Actor } from "@/lib/site/audit-log/write-log";
import { pullPosts } from "./pull-posts";

export async function deletePost(viewer: Member, id: Id): Promise<void> {
  await transaction(async () => {
    const post = await visibleTo(viewer, await lockPost(id), canDelete);
    if (isAuthor(viewer, post)) return pullPosts([post], "delete");
    authorize(canModerate(viewer, post), "Only its author or a moderator may delete a post.");
    await takeDown(viewer, post);
  });
}

export async function takeDownPost(moderator: Member, id: Id, reason?: string): Promise<void> {
  await transaction(async () => {
    const post = await visibleTo(moderator, await lockPost(id), canInspect);
    authorize(canModerate(moderator, post), "Only a moderator of its forum may take a post down.");
    refuseUnlessAllowed(post, "take_down");
    await takeDown(moderator, post, reason);
  });
}

export async function takeDown(actor: Actor, locked: Post, reason = ""): Promise<void> {
  await (locked.status === "deleted"
    ? pullPosts([locked], "uphold", { reason, removedWith: "deletion" })
    : pullPosts([locked], "take_down", { reason }));
  const { id: postId, authorId: accountId } = locked;
  await writeLog(actor, { action: "take_down", postId, accountId, details: { reason } });
}
