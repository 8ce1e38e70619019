import { forums, threads } from "@/db/schema/forums";
import { tableContent } from "@/lib/lists/check/table-content";
import { forAudience, namedList, type Entry, type List } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";

export type Forum = typeof forums.$inferSelect;
export type Thread = typeof threads.$inferSelect;

export const forumsList = (): List => namedList("forums");
export const threadsByDateList = (forum: Id): List => namedList(`forum:${forum}`);
export const threadsByActivityList = (forum: Id): List =>
  namedList(`forum-active:${forum}`, { ranked: true });

export const pinnedThreadsList = (forum: Id): List => namedList(`forum-pinned:${forum}`);

/** A job keeps this list up to date: see `lib/discovery/hot`. */
export const threadsByHeatList = (forum: Id): List =>
  namedList(`forum-hot:${forum}`, { ranked: true });

export const allThreadsByDateList = (): List => namedList("threads");
export const allThreadsByActivityList = (): List => namedList("threads-active", { ranked: true });
export const allThreadsByHeatList = (): List => namedList("threads-hot", { ranked: true });

export const startedThreadsList = (author: Id): List => namedList(`started:${author}`);

/** The lists by date and by activity that a thread is in while it has a post. */
export function listsOfThread({
  forumId,
  authorId,
  closedIn,
}: Thread): Record<"byDate" | "byActivity", List[]> {
  const own = (list: List): List => forAudience(list, closedIn);
  return {
    byDate: [
      threadsByDateList(forumId),
      own(allThreadsByDateList()),
      own(startedThreadsList(authorId)),
    ],
    byActivity: [threadsByActivityList(forumId), own(allThreadsByActivityList())],
  };
}

/** A closed forum is an audience, which has the forum's id. */
export const audienceOf = ({ id, isClosed }: Pick<Forum, "id" | "isClosed">): Id | null =>
  isClosed ? id : null;

export const listedTimeOf = ({ listedAt, createdAt }: Forum): number =>
  (listedAt ?? createdAt).getTime();

export function entriesOfForum(forum: Forum): Entry[] {
  if (forum.deletedAt) return [];
  return [
    {
      list: forAudience(forumsList(), audienceOf(forum)),
      key: makeKey(listedTimeOf(forum), forum.id),
    },
  ];
}

export function entriesOfThread(thread: Thread): Entry[] {
  const { id, forumId, publishedAt, lastPostAt, pinnedAt } = thread;
  if (!lastPostAt) return [];
  const at = (time: Date, lists: List[]): Entry[] =>
    lists.map((list) => ({ list, key: makeKey(time.getTime(), id) }));
  const { byDate, byActivity } = listsOfThread(thread);
  return [
    ...at(publishedAt, byDate),
    ...at(lastPostAt, byActivity),
    ...(pinnedAt ? at(pinnedAt, [pinnedThreadsList(forumId)]) : []),
  ];
}

export const forumContent = tableContent({
  kinds: ["forums"],
  id: forums.id,
  select: () => db().select().from(forums),
  entriesOf: entriesOfForum,
});

export const threadContent = tableContent({
  kinds: ["forum", "forum-active", "forum-pinned", "threads", "threads-active", "started"],
  id: threads.id,
  select: () => db().select().from(threads),
  entriesOf: entriesOfThread,
});
