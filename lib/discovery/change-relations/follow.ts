import { sql } from "drizzle-orm";
import { follows } from "@/db/schema/follows";
import { entriesOfFollow, entryOfRequest, type Follow } from "@/lib/accounts/relations/entries";
import {
  deleteRequests,
  insertRequests,
  needingApproval,
} from "@/lib/accounts/relations/follow-requests";
import { emitFollowsChanged, insertFollows } from "@/lib/accounts/relations/insert-follows";
import { refuseIfBlocked } from "@/lib/accounts/relations/mutes-and-blocks";
import { readRelations } from "@/lib/accounts/relations/read-relations";
import type { Member } from "@/lib/accounts/viewer";
import { noticeFollow } from "@/lib/delivery/notifications/of-actions";
import { inboxList, entriesInInbox } from "@/lib/discovery/feeds/inbox";
import { changeLists, changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import type { List } from "@/lib/lists/list";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { tx, unnestRows } from "@/lib/platform/postgres/database";
import { relate } from "./relate";

/** If the account approves its followers, this only asks. The follower's inbox copies its posts on their next visit. */
export function follow(member: Member, handle: string): Promise<void> {
  return relate(member, handle, async (other) => {
    await refuseIfBlocked(member, other);
    const wanted = { followerId: member.id, followeeId: other, createdAt: new Date() };
    if ((await needingApproval([wanted])).length > 0) return ask(wanted);
    if (await beginFollow(wanted, await deleteRequests([[member.id, other]])))
      await noticeFollow("follow", member.id, other);
  });
}

async function ask(wanted: Follow): Promise<void> {
  const asked = await insertRequests([wanted]);
  await changeLists({ add: asked.map(entryOfRequest) });
  if (asked.length > 0) await noticeFollow("follow_request", wanted.followerId, wanted.followeeId);
}

/** Gives whether the follow is new. */
async function beginFollow(wanted: Follow, answered: Follow[]): Promise<boolean> {
  const added = await insertFollows([wanted]);
  await changeLists({ remove: answered.map(entryOfRequest), add: added.flatMap(entriesOfFollow) });
  await emit(
    "access.changed",
    added.map(({ followerId }) => followerId),
  );
  return added.length > 0;
}

export function approveFollower(member: Member, handle: string): Promise<void> {
  return relate(member, handle, async (other) => {
    const asked = await deleteRequests([[other, member.id]]);
    if (asked.length === 0) {
      const [relation] = await readRelations(member, [other]);
      return void found(relation?.followedBy || undefined, "request");
    }
    await beginFollow({ followerId: other, followeeId: member.id, createdAt: new Date() }, asked);
    await noticeFollow("follow_approved", member.id, other);
  });
}

/** Also turns down a request. The other account is not told. */
export function removeFollower(member: Member, handle: string): Promise<void> {
  return relate(member, handle, (other) => endFollows([[other, member.id]]));
}

/** Also withdraws a request. */
export function unfollow(member: Member, handle: string): Promise<void> {
  return relate(member, handle, (other) => endFollows([[member.id, other]]));
}

/** A transaction locks its lists once, so pass any other lists that it will change as `alsoLock`. */
export async function endFollows(
  pairs: [follower: Id, followee: Id][],
  alsoLock: List[] = [],
): Promise<void> {
  const table = unnestRows(pairs, {
    from: ["bigint", (it) => it[0]],
    to: ["bigint", (it) => it[1]],
  });
  const ended = await tx()
    .delete(follows)
    .where(sql`(follower_id, followee_id) in (select * from ${table})`)
    .returning();
  const remove = [
    ...ended.flatMap(entriesOfFollow),
    ...(await deleteRequests(pairs)).map(entryOfRequest),
  ];
  const lists = [
    ...remove.map(({ list }) => list),
    ...ended.map((it) => inboxList(it.followerId)),
    ...alsoLock,
  ];
  await lockLists(lists);

  // The inbox is locked, so this finds every post that was pushed, and no more can be pushed.
  for (const { followerId, followeeId } of ended)
    remove.push(...(await entriesInInbox(followerId, [{ author: followeeId }])));
  await changeLockedLists({ remove });
  await emitFollowsChanged(ended);
  await emit(
    "access.changed",
    ended.map(({ followerId }) => followerId),
  );
}
