import { sql, type SQL } from "drizzle-orm";
import { dogEars, forumWatches, type MovedDogEar } from "@/db/schema/dog-ears";
import type { Member } from "@/lib/accounts/viewer";
import { getForum } from "@/lib/content/forums/forum";
import { getThread } from "@/lib/content/forums/present-threads";
import { isWatchingSql } from "@/lib/delivery/notifications/watches";
import type { Id } from "@/lib/platform/ids/id";
import { array, rows, tx } from "@/lib/platform/postgres/database";
import { keepForUndo } from "./unmark-read";
import { selectThreads } from "./unread";
import { changeReading, unreadThreadsIn } from "./unread-index";
import { isWatchOf } from "./watch";

export async function markThreadRead(member: Member, id: Id): Promise<void> {
  await getThread(member, id);
  await changeReading(member.id, async () => {
    const moved = await foldAtEnds(member.id, [id], sql`true`);
    if (moved.length > 0)
      await keepForUndo({ accountId: member.id, target: id, markedAt: new Date(), dogEars: moved });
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
    const unread = await unreadThreadsIn(member.id, id);
    const markedAt = new Date();
    const [watch] = await tx().select().from(forumWatches).where(isWatchOf(member.id, id));
    await tx().update(forumWatches).set({ since: markedAt }).where(isWatchOf(member.id, id));
    // A repeated request leaves the first one to be undone.
    if (unread.length === 0) return [];
    const moved = await foldAtEnds(member.id, unread, isOpenedOrWatched);
    await keepForUndo({
      accountId: member.id,
      target: id,
      markedAt,
      formerSince: watch?.since,
      dogEars: moved,
    });
    return unread;
  });
}

/** Records that each thread's last post has been seen. A dog-ear keeps the place where its reader stopped. */
function foldAtEnds(account: Id, ids: Id[], condition: SQL): Promise<MovedDogEar[]> {
  return rows(sql`
    with behind as materialized (
      select thread.id, list, last_id, last_key, own.furthest
      from (${selectThreads(array(ids, "bigint"))}) as thread left join lateral (
        select furthest from ${dogEars} where account_id = ${account} and list = thread.list offset 0
      ) as own on true
      where last_key > coalesce(own.furthest, '') and ${condition}
    ), folded as (
      insert into ${dogEars} (account_id, list, item, furthest)
      select ${account}::bigint, list, last_id, last_key from behind
      on conflict (account_id, list) do update set furthest = excluded.furthest
    )
    select id as thread, encode(furthest, 'hex') as before, encode(last_key, 'hex') as after from behind`);
}
