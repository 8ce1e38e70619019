// Who may see a forum or a thread.
import type { Viewer } from "@/lib/accounts/viewer";
import { isStaff } from "./roles";

export function canSeeForum(
  _viewer: Viewer,
  forum: { deletedAt: Date | null; mayRead: boolean },
): boolean {
  return forum.deletedAt === null && forum.mayRead;
}

/** Its forum's readers can see a thread for as long as it has a published post. */
export function canSeeThread(
  _viewer: Viewer,
  { thread, mayRead }: { thread: { counts: { posts: number } }; mayRead: boolean },
): boolean {
  return mayRead && thread.counts.posts > 0;
}

export const isClosedBy = (readGroups: string[]): boolean => !readGroups.includes("everyone");

export const canModerateSomewhere = (viewer: Viewer, hasOwnForum: boolean): boolean =>
  isStaff(viewer) || hasOwnForum;
