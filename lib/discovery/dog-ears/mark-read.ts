import { sql, type SQL } from "drizzle-orm";
import { dogEars, forumWatches } from "@/db/schema/dog-ears";
import type { Member } from "@/lib/accounts/viewer";
import { getForum } from "@/lib/content/forums/forum";
import { getThread } from "@/lib/content/forums/present-threads";
import { isWatchingSql } from "@/lib/delivery/notifications/watches";
import type { Id } from "@/lib/platform/ids/id";
import { array, tx } from "@/lib/platform/postgres/database";
import { selectThreads } from "./unread";
import { changeReading, unreadThreadsIn } from "./unread-index";
import { isWatchOf } from "./watch";

export async function markThreadRead(member: Member, id: Id): Promise<void> {
  await getThread(member, id);
  await changeReading(member.id, async () => {
    await foldAtEnds(member.id, [id], sql`true`);
    return [id];
  });
}

/** A thread that is unread only because its forum is watched gets no dog-ear, and so does not count as opened. */
export async function markForumRead(member: Member, slug: string): Promise<void> {
  const { id } = await getForum(member, slug);
  const account = sql`${member.id}::bigint`;
  const isOpenedOrWatched = sql`(${isWatchingSql(account)}
    or exists (select from ${dogEars} where account_id = ${account} and list = thread.list offset 0))`;
  await changeReading(member.id, async () => {
    await tx().update(forumWatches).set({ since: new Date() }).where(isWatchOf(member.id, id));
    const unread = await unreadThreadsIn(member.id, id);
    await foldAtEnds(member.id, unread, isOpenedOrWatched);
    return unread;
  });
}

/** Records that each thread's last post has been seen. A dog-ear keeps the place where its reader stopped. */
async function foldAtEnds(account: Id, ids: Id[], condition: SQL): Promise<void> {
  await tx().execute(sql`
    insert into ${dogEars} (account_id, list, item, furthest)
    select ${account}::bigint, list, last_id, last_key from (${selectThreads(array(ids, "bigint"))}) as thread
    where last_key is not null and ${condition}
    on conflict (account_id, list) do update set furthest = greatest(dog_ears.furthest, excluded.furthest)`);
}
