import type { Viewer } from "@/lib/accounts/viewer";
import { found } from "@/lib/platform/errors";
import type { Post } from "./post";

type Owned = Pick<Post, "authorId">;

export function canSee(viewer: Viewer, post: Owned & Pick<Post, "status">): boolean {
  return post.status === "published" || (post.status === "scheduled" && isAuthor(viewer, post));
}

export function canEdit(viewer: Viewer, post: Owned): boolean {
  return isAuthor(viewer, post);
}

export function canDelete(viewer: Viewer, post: Owned): boolean {
  return isAuthor(viewer, post) || viewer.role === "moderator" || viewer.role === "admin";
}

export function isAuthor(viewer: Viewer, post: Owned): boolean {
  return viewer.id === post.authorId;
}

/** Refuses alike whether the post is hidden from the viewer or was never there. */
export function visibleTo(viewer: Viewer, post: Post | undefined): Post {
  return found(post && canSee(viewer, post) ? post : undefined, "post");
}
