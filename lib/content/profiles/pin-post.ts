import { and, eq } from "drizzle-orm";
import { pinnedPosts } from "@/db/schema/posts";
import { canSee, isAuthor, isPinnable } from "@/lib/access/posts";
import { holdActive } from "@/lib/accounts/standing";
import { authorize, type Member, type Viewer } from "@/lib/accounts/viewer";
import { findPostFor, lockPost, type Post } from "@/lib/content/posts/post";
import { visibleTo } from "@/lib/content/posts/visible-to";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, transaction, tx } from "@/lib/platform/postgres/database";

/** Replaces the post that the member had pinned. */
export function pinPost(member: Member, postId: Id): Promise<void> {
  return transaction(async () => {
    const post = await visibleTo(member, await lockPost(postId));
    authorize(isAuthor(member, post), "Only its author may pin a post.");
    if (!isPinnable(post)) {
      const message = "Only a published profile post can be pinned, and not a repost.";
      throw new Refusal("conflict", message, { detail: "not_pinnable" });
    }
    await holdActive(member);
    await tx()
      .insert(pinnedPosts)
      .values({ accountId: member.id, postId })
      .onConflictDoUpdate({ target: pinnedPosts.accountId, set: { postId } });
  });
}

/** For an import. An author who has a pinned post keeps it. */
export async function pinImportedPosts(posts: Post[]): Promise<void> {
  const pins = posts
    .filter(isPinnable)
    .map(({ id, authorId }) => ({ accountId: authorId, postId: id }));
  if (pins.length > 0) await tx().insert(pinnedPosts).values(pins).onConflictDoNothing();
}

/** Changes nothing unless this is the member's pinned post. */
export async function unpinPost(member: Member, postId: Id): Promise<void> {
  await db()
    .delete(pinnedPosts)
    .where(and(eq(pinnedPosts.accountId, member.id), eq(pinnedPosts.postId, postId)));
}

/** A pin outlasts its post's removal, so a restored post is pinned again. */
export async function showPinned(viewer: Viewer, postId: Id | null): Promise<Id | null> {
  const post = postId === null ? undefined : await findPostFor(viewer, postId);
  return post && canSee(viewer, post) ? post.id : null;
}
