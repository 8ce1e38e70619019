// The post that a comment or an imported reply answers. It is selected with the post's own row.
import { sql, type SQL } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { isInAudienceSql } from "@/lib/access/audiences";
import { canSee, type PostFacts } from "@/lib/access/posts";
import {
  showAccount,
  storedAccountColumn,
  type StoredAccount,
} from "@/lib/accounts/stored-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { Id } from "@/lib/platform/ids/id";
import { startOfHtml } from "./answer-room";
import type { FullPostView } from "./view";

export interface AnsweredRow extends Pick<PostFacts, "status" | "isInAudience"> {
  id: Id;
  author: StoredAccount;
  start: string;
  isHidden: boolean;
}

/** Selects an `AnsweredRow` for a row of `posts`. `isHidden` gives the condition that hides an author. */
export function answeredColumn(viewer: SQL | undefined, isHidden: (author: SQL) => SQL): SQL {
  return sql`(
    select json_build_object('id', answered.id::text, 'status', answered.status,
      'author', ${storedAccountColumn(sql`answered.author_id`)},
      'isInAudience', ${isInAudienceSql(viewer, "answered")},
      'start', ${startOfHtml(sql`answered.html`)}, 'isHidden', ${isHidden(sql`answered.author_id`)})
    from ${posts} as answered where answered.id = coalesce(posts.parent_id, posts.reply_to))`;
}

export function showAnswered(viewer: Viewer, row: AnsweredRow | null): FullPostView["answered"] {
  if (!row || row.isHidden) return null;
  const { id, author, start } = row;
  if (!canSee(viewer, { ...row, authorId: author.id, repostOf: null, isForumModerator: false }))
    return null;
  // A quotation at its start is somebody else's words.
  const own = excerptOf(start.replace(/^<blockquote\b[^]*?<\/blockquote>/, ""));
  return { id, author: showAccount(author), excerpt: own || excerptOf(start) };
}
