// Who may see a post, and who may act on it.
import type { Viewer } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/platform/ids/id";
import type { Standpoint } from "./audiences";
import { isStaff } from "./roles";
import { isPublished, isRemoved, type Status } from "./status";

export interface PostFacts extends Standpoint {
  authorId: Id;
  status: Status;
  repostOf: Id | null;
}

export type Rule<Facts = PostFacts> = (viewer: Viewer, post: Facts) => boolean;

export const isAuthor: Rule<{ authorId: Id }> = (viewer, post) => viewer.id === post.authorId;

export const isInAudience: Rule<Standpoint> = (_viewer, post) => post.isInAudience;

/** Whether the viewer may edit the post, take it down, reinstate it, and read its history despite a mute. */
export const canModerate: Rule<Standpoint> = (viewer, post) =>
  post.isInAudience && (isStaff(viewer) || post.isForumModerator);

/** The rule wherever posts are listed. Outside its audience a post does not exist, even for its author. */
export const canSee: Rule = (viewer, post) =>
  post.isInAudience && (isPublished(post) || (isAuthor(viewer, post) && !isRemoved(post.status)));

/** An author who has left a post's audience may still take their words back. */
export const canDelete: Rule = (viewer, post) =>
  canSee(viewer, post) || (isAuthor(viewer, post) && !isRemoved(post.status));

/** The rule for a post's history and its author's own lists, which also show removed posts. */
export const canInspect: Rule = (viewer, post) =>
  canSee(viewer, post) ||
  (post.isInAudience && isAuthor(viewer, post)) ||
  (canModerate(viewer, post) && ["in_review", "rejected", "taken_down"].includes(post.status));

/** The rule for a post with an open review. Deleting a reported post does not hide it from staff. */
export const canReview: Rule = (viewer, post) =>
  canModerate(viewer, post) &&
  ["in_review", "scheduled", "published", "deleted"].includes(post.status);

/** Whether the viewer may learn where a post is or was, and read the comments below it. */
export const canLocate: Rule<Standpoint & { wasPublic: boolean }> = (_viewer, post) =>
  post.isInAudience && post.wasPublic;

export const canSeeLikers: Rule = (_viewer, post) => post.isInAudience && isPublished(post);

/** Covers a waiting edit and a moderator's note. Only its author and staff get an unpublished post. */
export const canSeeReviewState: Rule = (viewer, post) =>
  isAuthor(viewer, post) || !isPublished(post);

export const canSeeEarlierMedia: Rule = (viewer, post) =>
  isAuthor(viewer, post) || canModerate(viewer, post);

/** The versions before a moderator's edit may hold what the moderator removed, such as a phone number. */
export const canSeeWhatStaffReplaced: Rule = (viewer, post) =>
  isAuthor(viewer, post) || canModerate(viewer, post);

/** Covers liking, commenting, quoting, reposting and reporting. For a repost, answer its original. */
export const canAnswer: Rule = (_viewer, post) =>
  post.isInAudience && isPublished(post) && post.repostOf === null;

/** A repost or a quote would tell of a post to readers outside its audience. */
export const isShareable = (post: { isForAnyone: boolean }): boolean => post.isForAnyone;

/** An author may pin only what their profile lists, other than a repost. */
export const isPinnable = (
  post: Omit<PostFacts, keyof Standpoint> & { threadId: Id | null; ancestors: Id[] },
): boolean =>
  isPublished(post) &&
  post.repostOf === null &&
  post.threadId === null &&
  post.ancestors.length === 0;

/** One version of a post. `isShown` marks the version that the post shows now. */
export type VersionFacts = Record<"isOwn" | "isShown" | "wasPublic" | "wasReviewed", boolean>;

/** Ask `canInspect` about the post first. */
export const canSeeVersion: Rule<VersionFacts & Standpoint> = (viewer, version) =>
  version.isOwn ||
  version.isShown ||
  version.wasPublic ||
  (canModerate(viewer, version) && version.wasReviewed);
