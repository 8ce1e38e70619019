// Loads threads with their sizes and last posts, in one query.
import { sql, type SQL } from "drizzle-orm";
import { forums, threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { selectForumRights } from "@/lib/access/audiences";
import { isPublishedSql } from "@/lib/access/sql";
import { isHiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import {
  showAccount,
  storedAccountColumn,
  type StoredAccount,
} from "@/lib/accounts/stored-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { threadList } from "@/lib/content/posts/entries";
import { findMutedThreads } from "@/lib/content/words/muted-words";
import { selectLastEntry, sizeColumn } from "@/lib/lists/peek";
import type { Id } from "@/lib/platform/ids/id";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";
import type { ThreadView } from "./view";

export interface LoadedThread {
  thread: ThreadView;
  /** Whether the viewer may read its forum. */
  mayRead: boolean;
  /** Whether a mute or a block hides the thread's starter from the viewer, or a muted word its title. */
  isHidden: boolean;
  /** The date of `thread.lastPost` itself. `thread.lastPostAt` follows it when a job has run. */
  lastPublishedAt: string | null;
}

interface Row
  extends Omit<ThreadView, "counts" | "author" | "lastPost">, Omit<LoadedThread, "thread"> {
  author: StoredAccount;
  lastPost: { id: Id; author: StoredAccount } | null;
  size: number;
}

const isHidden = (account: SQL): SQL =>
  isHiddenFrom(opaqueParam("viewer", "bigint"), opaqueParam("role", "text"), account);

const selectThreads = preparedSql<Row>(
  "thread_rows",
  sql`select thread.id, forum.slug as forum, forum.name as "forumName", thread.title,
      ${storedAccountColumn(sql`thread.author_id`)} as author, ${isHidden(sql`thread.author_id`)} as "isHidden",
      thread.published_at as "publishedAt",
      coalesce(thread.last_post_at, thread.published_at) as "lastPostAt",
      last.post as "lastPost", last.published_at as "lastPublishedAt",
      thread.is_locked as locked, thread.pinned_at is not null as pinned, "mayRead", "mayReply", "mayModerate",
      forum.marks_answers as "marksAnswers",
      case when forum.marks_answers and thread.answer_id is not null then (
        select id from ${posts} where id = thread.answer_id and thread_id = thread.id and ${isPublishedSql()}
      ) end as "answerId",
      ${sizeColumn(sql`wanted.list`)}::int as size
    from unnest(${opaqueParam("ids", "bigint[]")}, ${opaqueParam("lists", "uuid[]")}) as wanted (id, list)
      cross join lateral (select * from ${threads} where id = wanted.id offset 0) as thread
      cross join lateral (select * from ${forums} where id = thread.forum_id offset 0) as forum
      cross join lateral (
        select * from (${selectForumRights(opaqueParam("viewer", "bigint"), opaqueParam("role", "text"))}) as rights where id = forum.id offset 0
      ) as rights
      left join lateral (
        select published_at,
          json_build_object('id', posts.id::text, 'author', ${storedAccountColumn(sql`posts.author_id`)}) as post
        from ${posts}
        where posts.id = (select item from (${selectLastEntry(sql`wanted.list`)}) as entry)
          and ${isPublishedSql()} and not ${isHidden(sql`posts.author_id`)}
        offset 0
      ) as last on true`,
);

/** Gives the threads unjudged, in any order. Ask `canSeeThread` before showing one. */
export async function loadThreads(viewer: Viewer, wanted: Id[]): Promise<LoadedThread[]> {
  const ids = [...new Set(wanted)];
  if (ids.length === 0) return [];
  const lists = ids.map((id) => threadList(id).id);
  const found = await selectThreads({ ids, lists, viewer: viewer.id, role: viewer.role });
  const muted = await findMutedThreads(viewer, found);
  return found.map(({ isHidden, mayRead, lastPublishedAt, size, lastPost, ...row }) => ({
    isHidden: isHidden || muted.has(row.id),
    mayRead,
    lastPublishedAt: lastPublishedAt && isoTime(lastPublishedAt),
    thread: {
      ...row,
      author: showAccount(row.author),
      publishedAt: isoTime(row.publishedAt),
      lastPostAt: isoTime(row.lastPostAt),
      lastPost: lastPost && { id: lastPost.id, author: showAccount(lastPost.author) },
      counts: { posts: size },
    },
  }));
}

const isoTime = (time: string): string => new Date(time).toISOString();
