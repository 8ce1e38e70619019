import { and, eq, inArray, ne, or, sql } from "drizzle-orm";
import { accounts, apiTokens } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { dogEars } from "@/db/schema/dog-ears";
import { inboxes } from "@/db/schema/feeds";
import { follows, shuns } from "@/db/schema/follows";
import { posts, postVersions } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import { getAccount } from "@/lib/accounts/find-account";
import { changeStanding, lockAccounts, placesOfAccount } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { writeLog } from "@/lib/audit-log/write-log";
import { lockCounters } from "@/lib/counters/queue";
import { dropInboxes } from "@/lib/feeds/trim-inboxes";
import { placeOfShun, placesOfFollow } from "@/lib/follows/lists";
import type { Id } from "@/lib/ids/id";
import { leaveBoards } from "@/lib/leaderboards/points";
import { changeLists } from "@/lib/lists/change-lists";
import { detachAllOf } from "@/lib/media/attach";
import { eraseMessagesOf } from "@/lib/messages/leave";
import { forgetNotificationsOf } from "@/lib/notifications/forget";
import { Refusal } from "@/lib/platform/errors";
import { transaction, type Transaction } from "@/lib/platform/postgres";
import { statusesBefore } from "@/lib/posts/lifecycle";
import { inBatches, POSTS_PER_TRANSACTION } from "@/lib/posts/post";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { placesOfBookmark } from "@/lib/reactions/bookmarks";
import { removeReactions } from "@/lib/reactions/reactions";
import { tombstoneOf } from "./tombstone";

/** The handle goes last, so that a deletion that was cut off can be asked for again. */
export async function deleteAccount(actor: Member, handle: string): Promise<void> {
  const { id } = await getAccount(handle);
  await transaction((tx) => shutOut(tx, id));
  const isOwnPost = and(eq(posts.authorId, id), inArray(posts.status, statusesBefore("delete")));
  await inBatches(isOwnPost, (tx, batch) => pullPosts(tx, batch, "delete"));
  await transaction((tx) => eraseWritingOf(tx, id));
  await eraseMessagesOf(id);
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
    if (actor.id === id) return;
    await writeLog(actor, { action: "delete_account", accountId: id, details: { from: handle } });
  });
  await forgetNotificationsOf(id);
}

/** Nobody is left to restore its posts, so their text goes, and their media is left to be swept. */
async function eraseWritingOf(tx: Transaction, author: Id): Promise<void> {
  const isOwn = eq(posts.authorId, author);
  const erased = { body: "", html: "", tags: [], media: [], latitude: null, longitude: null };
  await tx
    .update(posts)
    .set(erased)
    .where(and(isOwn, ne(posts.status, "published")));
  await tx
    .delete(postVersions)
    .where(inArray(postVersions.postId, tx.select({ id: posts.id }).from(posts).where(isOwn)));
  await detachAllOf(tx, author);
}

async function shutOut(tx: Transaction, id: Id): Promise<void> {
  const [account] = await tx
    .select()
    .from(accounts)
    .where(eq(accounts.id, id))
    .for("no key update");
  if (account?.role === "admin") {
    const message = "An admin's account cannot be deleted. Change its role first.";
    throw new Refusal("forbidden", message, { detail: "staff" });
  }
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
