// Who may read a list that is named by its id, as a dog-ear names it, where no route guards it.
import type { Member } from "@/lib/accounts/viewer";
import { canSeeLikers, type PostFacts } from "./posts";
import { isStaff } from "./roles";

interface ListFacts {
  kind: string;
  /** What follows the kind in the list's name: the id of an account, a post or a conversation. */
  of: string;
  /** The post whose likers are listed. */
  post?: PostFacts;
  /** Whether the reader is in the conversation whose messages are listed. */
  isParticipant: boolean;
}

const PUBLIC_KINDS = [
  ...["profile", "profile-hot", "replies", "followers", "following", "latest", "trending"],
  ...["thread", "thread-author", "tag", "placed", "media"],
  ...["comments", "comments-hot", "top-comments", "top-comments-hot"],
  ...["forums", "forum", "forum-active", "forum-hot", "forum-pinned"],
  ...["threads", "threads-active", "threads-hot", "started"],
];
const PERSONAL_KINDS = [
  ...["bookmarks", "mutes", "blocks", "notifications", "conversations", "recommended"],
  ...["unpublished", "removed", "private", "unread"],
];
const STAFF_KINDS = ["reviews", "message-reports", "notes", "audit-log", "roster"];

/** Nobody may read a list of a kind that is not named in this file. */
export function canReadList(reader: Member, { kind, of, post, isParticipant }: ListFacts): boolean {
  if (PERSONAL_KINDS.includes(kind)) return reader.id === of;
  if (STAFF_KINDS.includes(kind)) return isStaff(reader);
  if (kind === "likers") return post !== undefined && canSeeLikers(reader, post);
  if (kind === "messages") return isParticipant;
  return PUBLIC_KINDS.includes(kind);
}
