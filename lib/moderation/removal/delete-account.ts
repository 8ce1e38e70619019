import { and, eq, inArray, isNull, or, sql, type SQL, type Table } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { inboxes } from "@/db/schema/feeds";
import { followRequests, follows, mutesAndBlocks } from "@/db/schema/follows";
import { forumModerators } from "@/db/schema/forums";
import { groupMembers } from "@/db/schema/groups";
import { idempotencyKeys } from "@/db/schema/idempotency";
import { imports } from "@/db/schema/imports";
import { pinnedPosts } from "@/db/schema/posts";
import { purgedItems, purges } from "@/db/schema/purges";
import { reactions } from "@/db/schema/reactions";
import { isAdmin } from "@/lib/access/roles";
import { revokeAllTokens } from "@/lib/accounts/api-tokens";
import { getAccount } from "@/lib/accounts/find-account";
import { entryOfMember } from "@/lib/accounts/groups/entries";
import {
  entriesOfFollow,
  entryOfMuteOrBlock,
  entryOfRequest,
} from "@/lib/accounts/relations/entries";
import { changeStanding, lockAccounts, entriesOfAccount } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { lockCounters } from "@/lib/content/counters/queue";
import { takeBackVotesOf } from "@/lib/content/polls/ballots";
import { POSTS_PER_TRANSACTION } from "@/lib/content/posts/post";
import { entriesOfBookmark } from "@/lib/content/reactions/bookmarks";
import { removeReactions } from "@/lib/content/reactions/reactions";
import { eraseMessagesOf } from "@/lib/delivery/messages/leave";
import { forgetNotificationsOf } from "@/lib/delivery/notifications/forget";
import { forgetReadingOf } from "@/lib/discovery/dog-ears/forget";
import { dropInboxes } from "@/lib/discovery/feeds/trim-inboxes";
import { leaveBoards } from "@/lib/discovery/leaderboards/points";
import { changeLists } from "@/lib/lists/change-lists";
import type { Entry } from "@/lib/lists/list";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { enqueue, type Job } from "@/lib/platform/jobs/job";
import { noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import { revokeInvitationsBy } from "@/lib/sign-in/invitations/manage";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { dropReportsAgainst } from "../messages/decide-report";
import { forgetNotesAbout } from "../notes/write-note";
import { erasePostsOf } from "./erase-posts";
import { tombstoneOf } from "./tombstone";

const RESUME_AFTER_MS = 5 * 60_000;
const TIES_PER_TRANSACTION = 800;

export async function deleteAccount(actor: Member, handle: string): Promise<void> {
  const { id } = await getAccount(handle);
  await transaction(async () => {
    if ((await lockAccounts([id])).some(isAdmin)) {
      const message = "An admin's account cannot be deleted. Change its role first.";
      throw new Refusal("forbidden", message, { detail: "staff" });
    }
    await changeStanding([id], { status: "suspended" });
    await enqueue(finishDeletion, { id }, new Date(Date.now() + RESUME_AFTER_MS));
    if (actor.id === id) return;
    await writeLog(actor, { action: "delete_account", accountId: id, details: { from: handle } });
  });
  await erase(id);
}

/** Finishes a deletion whose request was interrupted. Otherwise it finds nothing left to do. */
export const finishDeletion: Job<{ id: Id }> = {
  name: "finish_deletion",
  run: ({ id }) => erase(id),
};

async function erase(id: Id): Promise<void> {
  await transaction(() => shutOut(id));
  await erasePostsOf(id);
  await eraseMessagesOf(id);
  await dropReportsAgainst(id);
  await forgetNotesAbout(id);
  await takeBackVotesOf(id);
  while (await transaction(() => removeSomeReactions(id)));
  while (await transaction(() => removeSomeTies(id)));
  await transaction(() => dropInboxes(eq(inboxes.accountId, id)));

  await transaction(async () => {
    await lockCounters();
    await leaveBoards(id);
    const rostered = (await lockAccounts([id])).flatMap(entriesOfAccount);
    const tombstone = {
      handle: tombstoneOf(id),
      name: "—",
      bio: "",
      avatar: null,
      banner: null,
      links: [],
      mutedWords: [],
      origin: null,
      deletedAt: new Date(),
    };
    await tx().update(accounts).set(tombstone).where(eq(accounts.id, id));
    await tx().delete(pinnedPosts).where(eq(pinnedPosts.accountId, id));
    await tx().delete(forumModerators).where(eq(forumModerators.accountId, id));
    // An import that is still running fails by itself, and then removes its file.
    await tx()
      .delete(imports)
      .where(and(eq(imports.accountId, id), isNull(imports.file)));
    await changeLists({ remove: [...(await removeTies(id)), ...rostered] });
  });
  await forgetNotificationsOf(id);
  await forgetReadingOf(id);
}

async function shutOut(id: Id): Promise<void> {
  noteLocks("accounts", [id]);
  const [account] = await tx().select().from(accounts).where(eq(accounts.id, id)).for("update");
  await tx().delete(idempotencyKeys).where(eq(idempotencyKeys.accountId, id));
  for (const table of [purges, purgedItems])
    await tx().delete(table).where(eq(table.accountId, id));
  await revokeAllTokens(id);
  await revokeInvitationsBy(id);
  if (!account?.userId) return;
  await tx().update(accounts).set({ userId: null }).where(eq(accounts.id, id));
  await tx().delete(authUsers).where(eq(authUsers.id, account.userId));
}

/** Gives whether there may be more. */
async function removeSomeTies(account: Id): Promise<boolean> {
  const remove = await removeTies(account);
  await changeLists({ remove });
  return remove.length > 0;
}

/** Ends a batch of the account's follows, requests, mutes and blocks, both ways, and its memberships. Gives their list entries. */
async function removeTies(account: Id): Promise<Entry[]> {
  const some = (table: Table, isOwn: SQL | undefined): SQL =>
    sql`ctid = any(array(select ctid from ${table} where ${isOwn} limit ${TIES_PER_TRANSACTION}))`;
  const isFollow = or(eq(follows.followerId, account), eq(follows.followeeId, account));
  const isMuteOrBlock = or(
    eq(mutesAndBlocks.accountId, account),
    eq(mutesAndBlocks.targetId, account),
  );
  const ended = await tx().delete(follows).where(some(follows, isFollow)).returning();
  const lifted = await tx()
    .delete(mutesAndBlocks)
    .where(some(mutesAndBlocks, isMuteOrBlock))
    .returning();
  const isRequest = or(
    eq(followRequests.followerId, account),
    eq(followRequests.followeeId, account),
  );
  const dropped = await tx()
    .delete(followRequests)
    .where(some(followRequests, isRequest))
    .returning();
  const left = await tx()
    .delete(groupMembers)
    .where(eq(groupMembers.accountId, account))
    .returning();
  return [
    ...ended.flatMap(entriesOfFollow),
    ...lifted.map(entryOfMuteOrBlock),
    ...dropped.map(entryOfRequest),
    ...left.map(entryOfMember),
  ];
}

/** Gives whether there may be more. */
async function removeSomeReactions(account: Id): Promise<boolean> {
  const { accountId, postId } = reactions;
  const isOwn = eq(accountId, account);
  const batch = tx().select({ postId }).from(reactions).where(isOwn).limit(POSTS_PER_TRANSACTION);
  const removed = await removeReactions(sql`${isOwn} and ${inArray(postId, batch)}`);
  await changeLists({ remove: removed.flatMap(entriesOfBookmark) });
  return removed.length > 0;
}
