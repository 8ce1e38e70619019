// What a post's status means for lists, counts and jobs. To answer a viewer, ask `posts.ts` instead.
import type { STATUSES } from "@/db/schema/posts";

export type Status = (typeof STATUSES)[number];

export const isPublished = (post?: { status: Status } | null): boolean =>
  post?.status === "published";

export const isRemoved = (status: Status): boolean =>
  status === "deleted" || status === "taken_down";

/** Takes a post, or one of its versions. */
export const wasEverPublic = (post: { wasPublic: boolean }): boolean => post.wasPublic;

/** Only such a post earns points, because anyone may read a leaderboard. */
export const isListedForAnyone = (
  post: Record<"followersOf" | "closedIn", string | null>,
): boolean => post.followersOf === null && post.closedIn === null;
