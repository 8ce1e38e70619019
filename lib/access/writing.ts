// "May I write here?" The same answer serves a new post and an earlier one that is about to go public.
import { Refusal, type ErrorCode } from "@/lib/platform/errors";
import type { ForumRights } from "./audiences";
import { isStaff, type WithRole } from "./roles";

const OBSTACLES = {
  author_gone: ["conflict", "Its author's account has been deleted."],
  author_inactive: ["conflict", "Its author's account is suspended."],
  forum_closed: ["conflict", "Its author may no longer read its forum."],
  forum_gone: ["conflict", "Its forum has been deleted."],
  // A reply must not bring back the title of a thread that was removed.
  thread_gone: ["conflict", "Its thread is gone. The opening post must be restored first."],
  forum_off: ["forbidden", "The forum is switched off on this site."],
  timeline_off: ["forbidden", "The timeline is switched off on this site."],
  may_not_reply: ["forbidden", "You may not reply in this forum."],
  may_not_start: ["forbidden", "You may not start a thread in this forum."],
  locked: ["forbidden", "This thread is locked."],
} satisfies Record<string, [ErrorCode, string]>;

export type Obstacle = keyof typeof OBSTACLES;

export function refusalFor(obstacle: Obstacle): Refusal {
  const [code, message] = OBSTACLES[obstacle];
  return new Refusal(code, message, { detail: obstacle });
}

/** A moderator who approves a post has weighed these obstacles already. */
export const OF_THE_PLACE: Obstacle[] = [
  "locked",
  "forum_closed",
  "may_not_reply",
  "may_not_start",
];

/** A moderator who restores a post has weighed these obstacles already. */
export const STAFF_MAY_OVERRULE: Obstacle[] = [
  ...OF_THE_PLACE,
  "author_inactive",
  "forum_off",
  "timeline_off",
];

/** A thread, and what one author may do in its forum. */
export interface ThreadFacts extends ForumRights {
  isLocked: boolean;
  isForumDeleted: boolean;
  /** How many published posts the thread has. */
  size: number;
}

export const isLockedTo = (
  { mayModerate }: Pick<ForumRights, "mayModerate">,
  isLocked: boolean,
): boolean => isLocked && !mayModerate;

/** Gives the obstacles in the order in which to report them. A comment's thread is its root's. */
export function obstaclesIn(
  thread: ThreadFacts | undefined,
  kind: "opening" | "reply" | "comment",
): Obstacle[] {
  const obstacles: Obstacle[] = [];
  if (thread && !thread.mayRead) obstacles.push("forum_closed");
  if (kind !== "comment" && thread?.isForumDeleted) obstacles.push("forum_gone");
  if (kind === "reply" && !thread?.size) obstacles.push("thread_gone");
  if (thread && kind === "opening" && !thread.mayStart) obstacles.push("may_not_start");
  if (thread && kind !== "opening" && !thread.mayReply) obstacles.push("may_not_reply");
  if (thread && isLockedTo(thread, thread.isLocked)) obstacles.push("locked");
  return obstacles;
}

export function obstaclesOfAuthor(author: { status: string; deletedAt: Date | null }): Obstacle[] {
  const obstacles: Obstacle[] = author.deletedAt ? ["author_gone"] : [];
  return author.status === "active" ? obstacles : [...obstacles, "author_inactive"];
}

export const skipsReview = (author: WithRole): boolean => isStaff(author);

/** A lock leaves the answer to the moderators. */
export function canMarkAnswer(
  viewer: { id: string | null },
  thread: { marksAnswers: boolean; mayModerate: boolean; locked: boolean; starter: string },
): boolean {
  return (
    thread.marksAnswers && (thread.mayModerate || (viewer.id === thread.starter && !thread.locked))
  );
}
