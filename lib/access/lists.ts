// Who may read a list that is named by its id, as a dog-ear names it, where no route guards it.
import type { Member } from "@/lib/accounts/viewer";
import { canLocate, canSeeLikers, type PostFacts } from "./posts";
import { isStaff } from "./roles";

interface ListFacts {
  kind: string;
  /** What follows the kind in the list's name: the id of an account, a post, a forum or a conversation. */
  of: string;
  /** The post whose likers or comments are listed, or that opens the thread. */
  post?: PostFacts & { wasPublic: boolean };
  /** Whether the reader may read the forum whose threads are listed. */
  mayReadForum: boolean;
  /** Whether the reader is in the conversation whose messages are listed. */
  isParticipant: boolean;
}

const PUBLIC_KINDS = [
  ...["profile", "profile-hot", "replies", "followers", "following", "latest", "trending"],
  ...["tag", "placed", "media", "forums", "threads", "threads-active", "threads-hot", "started"],
];
export const KINDS_OF_POST = [
  ...["thread", "thread-author", "likers"],
  ...["comments", "comments-hot", "top-comments", "top-comments-hot"],
];
export const KINDS_OF_FORUM = ["forum", "forum-active", "forum-hot", "forum-pinned"];
const PERSONAL_KINDS = [
  ...["bookmarks", "mutes", "blocks", "notifications", "conversations", "recommended"],
  ...["unpublished", "removed", "private", "unread", "follow-requests", "forum-reviews"],
];
const STAFF_KINDS = [
  "reviews",
  "message-reports",
  "notes",
  "audit-log",
  "roster",
  "groups",
  "group-members",
  "invitations",
];

/** Nobody may read a list of a kind that is not named in this file. */
export function canReadList(reader: Member, facts: ListFacts): boolean {
  const { kind, of, post, mayReadForum, isParticipant } = facts;
  if (PERSONAL_KINDS.includes(kind)) return reader.id === of;
  if (STAFF_KINDS.includes(kind)) return isStaff(reader);
  if (kind === "likers") return post !== undefined && canSeeLikers(reader, post);
  if (KINDS_OF_POST.includes(kind)) return post !== undefined && canLocate(reader, post);
  if (KINDS_OF_FORUM.includes(kind)) return mayReadForum;
  if (kind === "messages") return isParticipant;
  return PUBLIC_KINDS.includes(kind);
}
