// Watching a thread or a forum makes its posts unread, even if the member has not opened it.
import { and, eq, sql, type SQL } from "drizzle-orm";
import { forumWatches } from "@/db/schema/dog-ears";
import type { Member, Viewer } from "@/lib/accounts/viewer";
import { getForum } from "@/lib/content/forums/forum";
import { setWatching } from "@/lib/delivery/notifications/watches";
import type { Id } from "@/lib/platform/ids/id";
import { db, rows, transaction, tx, unnestRows } from "@/lib/platform/postgres/database";
import { holdOffWork } from "@/lib/platform/postgres/locks";
import { changeReading, unreadThreadsIn } from "./unread-index";

export function isWatchOf(account: Id, forum: Id): SQL | undefined {
  return and(eq(forumWatches.accountId, account), eq(forumWatches.forumId, forum));
}

export function setWatchingThread(member: Member, id: Id, isWatching: boolean): Promise<void> {
  return changeReading(member.id, async () => {
    await setWatching(member, id, isWatching);
    return [id];
  });
}

/** What the forum already holds stays read. Watching it again changes nothing. */
export async function watchForum(member: Member, slug: string): Promise<void> {
  const { id: forumId } = await getForum(member, slug);
  await transaction(() => addForumWatches([{ accountId: member.id, forumId }]));
}

/** The watches begin now, so the unread index gains nothing. Gives how many were new. */
export async function addForumWatches(wanted: { accountId: Id; forumId: Id }[]): Promise<number> {
  if (wanted.length === 0) return 0;
  // The job waits until the watches are committed. It would otherwise pass over a post that comes meanwhile.
  await holdOffWork("unread index");
  const table = unnestRows(wanted, {
    account: ["bigint", (it) => it.accountId],
    forum: ["bigint", (it) => it.forumId],
  });
  const added = await rows(sql`
    insert into ${forumWatches} (account_id, forum_id, since)
    select account, forum, ${new Date().toISOString()}::timestamptz from ${table}
    on conflict do nothing returning forum_id`);
  return added.length;
}

export async function unwatchForum(member: Member, slug: string): Promise<void> {
  const { id } = await getForum(member, slug);
  await changeReading(member.id, async () => {
    await tx().delete(forumWatches).where(isWatchOf(member.id, id));
    return unreadThreadsIn(member.id, id);
  });
}

export async function isWatchingForum(viewer: Viewer, forumId: Id): Promise<boolean> {
  return viewer.id !== null && (await db().$count(forumWatches, isWatchOf(viewer.id, forumId))) > 0;
}
