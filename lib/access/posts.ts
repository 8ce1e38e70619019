// Who may see a post, and who may act on it.
import type { Viewer } from "@/lib/accounts/viewer";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { isStaff } from "./roles";
import { isPublished, isRemoved, type Status } from "./status";

export interface PostFacts {
  authorId: Id;
  status: Status;
  repostOf: Id | null;
}

export type Rule<Facts = PostFacts> = (viewer: Viewer, post: Facts) => boolean;

export const isAuthor: Rule<{ authorId: Id }> = (viewer, post) => viewer.id === post.authorId;

/** The rule wherever posts are listed. */
export const canSee: Rule = (viewer, post) =>
  isPublished(post) || (isAuthor(viewer, post) && !isRemoved(post.status));

/** The rule for a post's history and its author's own lists, which also show removed posts. */
export const canInspect: Rule = (viewer, post) =>
  canSee(viewer, post) ||
  isAuthor(viewer, post) ||
  (isStaff(viewer) && ["in_review", "rejected", "taken_down"].includes(post.status));

/** The rule for a post with an open review. Deleting a reported post does not hide it from staff. */
export const canReview: Rule = (viewer, { status }) =>
  isStaff(viewer) && ["in_review", "scheduled", "published", "deleted"].includes(status);

/** Whether the viewer may learn where a post is or was, and read the comments below it. */
export const canLocate: Rule<{ wasPublic: boolean }> = (_viewer, post) => post.wasPublic;

export const canSeeLikers: Rule = (_viewer, post) => isPublished(post);

/** Covers a waiting edit and a moderator's note. Only its author and staff get an unpublished post. */
export const canSeeReviewState: Rule = (viewer, post) =>
  isAuthor(viewer, post) || !isPublished(post);

export const canSeeEarlierMedia: Rule = (viewer, post) => isAuthor(viewer, post) || isStaff(viewer);

/** Covers liking, commenting, quoting, reposting and reporting. For a repost, answer its original. */
export const canAnswer: Rule = (_viewer, post) => isPublished(post) && post.repostOf === null;

/** An author may pin only what their profile lists, other than a repost. */
export const isPinnable = (post: PostFacts & { threadId: Id | null; ancestors: Id[] }): boolean =>
  isPublished(post) &&
  post.repostOf === null &&
  post.threadId === null &&
  post.ancestors.length === 0;

/** Whether the viewer may take the post down, reinstate it, and read its history despite a mute. */
export const canModerate: Rule = (viewer, _post) => isStaff(viewer);

/** One version of a post. `isShown` marks the version that the post shows now. */
export type VersionFacts = Record<"isOwn" | "isShown" | "wasPublic" | "wasReviewed", boolean>;

/** Ask `canInspect` about the post first. */
export const canSeeVersion: Rule<VersionFacts> = (viewer, version) =>
  version.isOwn || version.isShown || version.wasPublic || (isStaff(viewer) && version.wasReviewed);

/** Gives the post, or refuses. A post that the rule hides is refused like one that never existed. */
export function visibleTo<P extends PostFacts>(viewer: Viewer, post?: P, rule = canSee): P {
  return found(post && rule(viewer, post) ? post : undefined, "post");
}
