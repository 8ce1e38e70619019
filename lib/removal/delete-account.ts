import { and, eq, inArray, or, sql } from "drizzle-orm";
import { accounts, apiTokens } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { dogEars } from "@/db/schema/dog-ears";
import { inboxes } from "@/db/schema/feeds";
import { follows, shuns } from "@/db/schema/follows";
import { posts } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import { getAccount } from "@/lib/accounts/find-account";
import { authorize } from "@/lib/accounts/viewer";
import { lockCounters } from "@/lib/counters/queue";
import { dropInboxes } from "@/lib/feeds/trim-inboxes";
import { placeOfShun, placesOfFollow } from "@/lib/follows/lists";
import type { Id } from "@/lib/ids/id";
import { leaveBoards } from "@/lib/leaderboards/points";
import { changeLists } from "@/lib/lists/change-lists";
import { transaction, type Transaction } from "@/lib/platform/postgres";
import { removePosts } from "@/lib/posts/delete-post";
import { standingColumns } from "@/lib/posts/post";
import { placesOfBookmark } from "@/lib/reactions/bookmarks";
import { removeReactions } from "@/lib/reactions/reactions";
import { tombstoneOf } from "./tombstone";

const POSTS_PER_TRANSACTION = 1000;

/** The handle goes last, so that a deletion that was cut off can be asked for again. */
export async function deleteAccount(handle: string): Promise<void> {
  const { id } = await getAccount(handle);
  await transaction((tx) => shutOut(tx, id));
  while (await transaction((tx) => removeSomePosts(tx, id)));
  while (await transaction((tx) => removeSomeReactions(tx, id)));
  await transaction((tx) => dropInboxes(tx, eq(inboxes.accountId, id)));

  await transaction(async (tx) => {
    await lockCounters(tx);
    await leaveBoards(tx, id);
    const tombstone = {
      handle: tombstoneOf(id),
      name: "—",
      bio: "",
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
      remove: [...ended.flatMap(placesOfFollow), ...lifted.map(placeOfShun)],
    });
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
  await tx.delete(apiTokens).where(eq(apiTokens.accountId, id));
  if (!account?.userId) return;
  await tx.update(accounts).set({ userId: null }).where(eq(accounts.id, id));
  await tx.delete(authUsers).where(eq(authUsers.id, account.userId));
}

/** Gives whether there may be more. */
async function removeSomePosts(tx: Transaction, author: Id): Promise<boolean> {
  const batch = await tx
    .select(standingColumns)
    .from(posts)
    .where(and(eq(posts.authorId, author), inArray(posts.status, ["published", "scheduled"])))
    .orderBy(posts.id)
    .limit(POSTS_PER_TRANSACTION)
    .for("no key update");
  await removePosts(tx, batch, "deleted");
  return batch.length > 0;
}

async function removeSomeReactions(tx: Transaction, account: Id): Promise<boolean> {
  const { accountId, postId } = reactions;
  const isOwn = eq(accountId, account);
  const batch = tx.select({ postId }).from(reactions).where(isOwn).limit(POSTS_PER_TRANSACTION);
  const removed = await removeReactions(tx, sql`${isOwn} and ${inArray(postId, batch)}`);
  await changeLists(tx, { remove: removed.flatMap(placesOfBookmark) });
  return removed.length > 0;
}
