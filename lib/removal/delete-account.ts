import { and, eq, inArray, or, sql } from "drizzle-orm";
import { accounts, apiTokens } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { dogEars } from "@/db/schema/dog-ears";
import { inboxes } from "@/db/schema/feeds";
import { follows, shuns } from "@/db/schema/follows";
import { posts } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import { getAccount } from "@/lib/accounts/find-account";
import { changeStanding, lockAccounts, placesOfAccount } from "@/lib/accounts/standing";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { writeLog } from "@/lib/audit-log/write-log";
import { lockCounters } from "@/lib/counters/queue";
import { dropInboxes } from "@/lib/feeds/trim-inboxes";
import { placeOfShun, placesOfFollow } from "@/lib/follows/lists";
import type { Id } from "@/lib/ids/id";
import { leaveBoards } from "@/lib/leaderboards/points";
import { changeLists } from "@/lib/lists/change-lists";
import { detachAllOf } from "@/lib/media/attach";
import { transaction, type Transaction } from "@/lib/platform/postgres";
import { statusesBefore } from "@/lib/posts/lifecycle";
import { inBatches, POSTS_PER_TRANSACTION } from "@/lib/posts/post";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { placesOfBookmark } from "@/lib/reactions/bookmarks";
import { removeReactions } from "@/lib/reactions/reactions";
import { tombstoneOf } from "./tombstone";

/** The handle goes last, so that a deletion that was cut off can be asked for again. */
export async function deleteAccount(admin: Member, handle: string): Promise<void> {
  const { id } = await getAccount(handle);
  await transaction((tx) => shutOut(tx, id));
  const isOwnPost = and(eq(posts.authorId, id), inArray(posts.status, statusesBefore("delete")));
  await inBatches(isOwnPost, (tx, batch) => pullPosts(tx, batch, "delete"));
  await transaction((tx) => detachAllOf(tx, id));
  while (await transaction((tx) => removeSomeReactions(tx, id)));
  await transaction((tx) => dropInboxes(tx, eq(inboxes.accountId, id)));

  await transaction(async (tx) => {
    await lockCounters(tx);
    await leaveBoards(tx, id);
    const rostered = (await lockAccounts(tx, [id])).flatMap(placesOfAccount);
    const tombstone = {
      handle: tombstoneOf(id),
      name: "—",
      bio: "",
      avatar: null,
      origin: null,
      deletedAt: new Date(),
    };
    await tx.update(accounts).set(tombstone).where(eq(accounts.id, id));
    await tx.delete(dogEars).where(eq(dogEars.accountId, id));
    const isOwn = or(eq(follows.followerId, id), eq(follows.followeeId, id));
    const ended = await tx.delete(follows).where(isOwn).returning();
    const lifted = await tx
      .delete(shuns)
      .where(or(eq(shuns.accountId, id), eq(shuns.targetId, id)))
      .returning();
    await changeLists(tx, {
      remove: [...ended.flatMap(placesOfFollow), ...lifted.map(placeOfShun), ...rostered],
    });
    await writeLog(admin, { action: "delete_account", accountId: id, details: { from: handle } });
  });
}

async function shutOut(tx: Transaction, id: Id): Promise<void> {
  const [account] = await tx
    .select()
    .from(accounts)
    .where(eq(accounts.id, id))
    .for("no key update");
  authorize(
    account?.role !== "admin",
    "An admin's account cannot be deleted. Change its role first.",
  );
  await changeStanding(tx, [id], { status: "suspended" });
  await tx.delete(apiTokens).where(eq(apiTokens.accountId, id));
  if (!account?.userId) return;
  await tx.update(accounts).set({ userId: null }).where(eq(accounts.id, id));
  await tx.delete(authUsers).where(eq(authUsers.id, account.userId));
}

/** Gives whether there may be more. */

async function removeSomeReactions(tx: Transaction, account: Id): Promise<boolean> {
  const { accountId, postId } = reactions;
  const isOwn = eq(accountId, account);
  const batch = tx.select({ postId }).from(reactions).where(isOwn).limit(POSTS_PER_TRANSACTION);
  const removed = await removeReactions(tx, sql`${isOwn} and ${inArray(postId, batch)}`);
  await changeLists(tx, { remove: removed.flatMap(placesOfBookmark) });
  return removed.length > 0;
}
