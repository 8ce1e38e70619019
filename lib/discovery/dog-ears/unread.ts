import { sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { dogEars, forumWatches } from "@/db/schema/dog-ears";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { unreadableForumsSql } from "@/lib/access/audiences";
import type { Viewer } from "@/lib/accounts/viewer";
import { closedForums } from "@/lib/content/forums/closed-forums";
import { threadAuthorList, threadList } from "@/lib/content/posts/entries";
import { idsOf } from "@/lib/content/posts/post";
import { isWatchingSql } from "@/lib/delivery/notifications/watches";
import { beyond, countBeyondColumn } from "@/lib/lists/beyond";
import { marksAt, type Mark } from "@/lib/lists/marks";
import { selectLastEntry } from "@/lib/lists/peek";
import { bytes, keyOfRow, listIdOf } from "@/lib/lists/sql";
import { idSchema, MAX_ID, type Id } from "@/lib/platform/ids/id";
import { LOWEST_KEY, type Key } from "@/lib/platform/ids/key";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { isAmongIds } from "@/lib/platform/postgres/fragments";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";

export const unreadQuerySchema = z.object({
  threads: z
    .string()
    .transform((text) => text.split(",").map((part) => part.split(":")))
    .pipe(z.array(z.tuple([idSchema], idSchema)).max(MAX_PAGE_SIZE))
    .describe("Ids, between commas. Signed out, each is `thread:post`, with the latest post seen."),
});

const unreadSchema = z.record(z.string(), z.object({ count: z.int(), first: z.string() }));
export type Unread = z.output<typeof unreadSchema>;

export const readingSchema = z.object({
  unread: unreadSchema,
  read: z
    .array(z.string())
    .describe("The threads that you watch or have opened, with nothing unread."),
});

/**
 * By thread. A member's own posts are never unread. A thread is left out if it has nothing unread, or if the
 * viewer has never opened it and watches neither it nor its forum.
 */
export async function countUnread(viewer: Viewer, wanted: [Id, ...Id[]][]): Promise<Unread> {
  return (await getReading(viewer, wanted)).unread;
}

export async function getReading(
  viewer: Viewer,
  wanted: [Id, ...Id[]][],
): Promise<z.output<typeof readingSchema>> {
  const closed = await unreadableThreads(
    viewer,
    wanted.map(([id]) => id),
  );
  const asked = wanted
    .filter(([id]) => !closed.has(id))
    .map(([id, seen]) => ({ id, seen, list: threadList(id).id }));
  const marks =
    viewer.id === null
      ? await marksAt(asked.flatMap(({ list, seen }) => (seen ? { list, item: seen } : [])))
      : await storedMarks(
          viewer.id,
          asked.map(({ id }) => id),
        );

  const ownLists = new Map(
    asked.map(({ id, list }) => [list, viewer.id ? threadAuthorList(id, viewer.id).id : undefined]),
  );
  const found = await beyond(marks.map((mark) => ({ ...mark, skipped: ownLists.get(mark.list) })));
  const byList = new Map(found.map(({ list, ...unread }) => [list, unread]));
  const marked = new Set(marks.map(({ list }) => list));
  const read = asked.filter(({ list }) => marked.has(list) && !byList.has(list));
  const unread = Object.fromEntries(
    asked.flatMap(({ id, list }) => {
      const unread = byList.get(list);
      return unread ? [[id, unread]] : [];
    }),
  );
  return { unread, read: read.map(({ id }) => id) };
}

const selectUnreadable = preparedSql<{ id: Id }>(
  "unreadable_threads",
  sql`select id from ${threads} where ${isAmongIds(sql`id`)}
    and forum_id = any(${unreadableForumsSql(opaqueParam("viewer", "bigint"))})`,
);

async function unreadableThreads(viewer: Viewer, ids: Id[]): Promise<Set<Id>> {
  const { hasAny } = await closedForums();
  return new Set(hasAny ? idsOf(await selectUnreadable({ ids, viewer: viewer.id })) : []);
}

async function storedMarks(account: Id, ids: Id[]): Promise<Mark[]> {
  const marks = await selectMarks({ account, ids });
  return marks.flatMap(({ list, key }) => (key ? { list, key } : []));
}

/** Selects these threads, each with the id of its list. The conditions below need such a row, named `thread`. */
export function selectThreads(ids: SQL): SQL {
  return sql`
    select stored.*, ${listIdOf("thread", sql`stored.id`)} as list, last.item as last_id, last.key as last_key,
      (select author_id from ${posts} where id = last.item) as last_author
    from unnest(${ids}) as wanted (id)
      cross join lateral (select * from ${threads} where id = wanted.id offset 0) as stored
      left join lateral (${selectLastEntry(listIdOf("thread", sql`stored.id`))}) as last on true
    offset 0`;
}

/**
 * The key above which a thread's posts are unread, or null if the account has no reason to read it. A dog-ear
 * decides. Without one, all of a watched thread is unread, and in a watched forum all that came after `since`.
 */
function markOf(account: SQL): SQL {
  const start = bytes(LOWEST_KEY);
  // The opening post has the lowest key whatever its date, so a new thread is unread from its start.
  return sql`coalesce(
    (select furthest from ${dogEars} where account_id = ${account} and list = thread.list),
    case when ${isWatchingSql(account)} then ${start} end,
    (select case when thread.published_at > since then ${start}
        else ${keyOfRow(sql`since`, sql`${MAX_ID}::bigint`)} end
      from ${forumWatches} where account_id = ${account} and forum_id = thread.forum_id))`;
}

/** Whether `countUnread` would name the thread. Posts are counted only for the author of the last one. */
export function hasUnreadSql(account: SQL): SQL {
  const own = listIdOf("thread-author", sql`thread.id`, account);
  return sql`(
    select case when mark.key is null or thread.last_key is null or thread.last_key <= mark.key then false
      when thread.last_author <> ${account} then true
      else ${countBeyondColumn(sql`thread.list`, own, sql`mark.key`)} > 0 end
    from (select ${markOf(account)} as key offset 0) as mark)`;
}

const selectMarks = preparedSql<{ list: string; key: Key | null }>(
  "unread_marks",
  sql`select list, encode(${markOf(opaqueParam("account", "bigint"))}, 'hex') as key from (
      select *, ${listIdOf("thread", sql`id`)} as list from ${threads}
      where id = any(${opaqueParam("ids", "bigint[]")}::bigint[]) offset 0
    ) as thread`,
);
