import type { BarePostView } from "@/lib/content/posts/view";

/** A post with what it answers above it, and its comments below. */
export function conversationOf({ id }: Pick<BarePostView, "id">): string {
  return `/p/${id}/comments`;
}

/** The page that a post's link leads to. For a profile post, this spares the link's redirect. */
export function pageOf(post: BarePostView): string {
  return post.threadId || post.parentId ? `/p/${post.id}` : conversationOf(post);
}
