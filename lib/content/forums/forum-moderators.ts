// A forum's own moderators. They have a moderator's powers over its posts and threads, and over no account.
import { and, eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { forumModerators } from "@/db/schema/forums";
import { canModerateSomewhere } from "@/lib/access/forums";
import type { Account } from "@/lib/accounts/account";
import { accountColumns, foldedHandle, getAccount } from "@/lib/accounts/find-account";
import type { Member, Viewer } from "@/lib/accounts/viewer";
import { groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { isAnyOf } from "@/lib/platform/postgres/fragments";
import { remembered } from "@/lib/platform/postgres/remembered";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { ACCESS_FRESH_MS } from "./closed-forums";
import { getForum } from "./forum";

export async function appointModerator(admin: Member, slug: string, handle: string): Promise<void> {
  const [forum, account] = [await getForum(admin, slug), await getAccount(handle)];
  await transaction(async () => {
    if ((await addForumModerators([{ forumId: forum.id, accountId: account.id }])) === 0) return;
    await writeLog(admin, {
      action: "add_forum_moderator",
      accountId: account.id,
      details: { forum: forum.slug },
    });
  });
}

/** Gives how many were new. */
export async function addForumModerators(
  wanted: (typeof forumModerators.$inferInsert)[],
): Promise<number> {
  if (wanted.length === 0) return 0;
  const added = await tx().insert(forumModerators).values(wanted).onConflictDoNothing().returning();
  appointed.forget();
  await emit(
    "access.changed",
    added.map(({ accountId }) => accountId),
  );
  return added.length;
}

export async function dismissModerator(admin: Member, slug: string, handle: string): Promise<void> {
  const [forum, account] = [await getForum(admin, slug), await getAccount(handle)];
  await transaction(async () => {
    const isThisOne = and(
      eq(forumModerators.forumId, forum.id),
      eq(forumModerators.accountId, account.id),
    );
    if ((await tx().delete(forumModerators).where(isThisOne).returning()).length === 0) return;
    appointed.forget();
    await emit("access.changed", [account.id]);
    await writeLog(admin, {
      action: "remove_forum_moderator",
      accountId: account.id,
      details: { forum: forum.slug },
    });
  });
}

/** By forum. A subforum's are its own, without its parent's. */
export async function moderatorsOf(ids: Id[]): Promise<Map<Id, Account[]>> {
  const all = await db()
    .select({ forumId: forumModerators.forumId, account: accountColumns })
    .from(forumModerators)
    .innerJoin(accounts, eq(accounts.id, forumModerators.accountId))
    .where(isAnyOf(forumModerators.forumId, ids, "bigint"))
    .orderBy(foldedHandle);
  return new Map(
    [...groupBy(all, ({ forumId }) => forumId)].map(([id, own]) => [
      id,
      own.map(({ account }) => account),
    ]),
  );
}

/** The accounts that moderate some forum. It only decides what to offer and whom to admit: each act is judged exactly. */
const appointed = remembered("forum-moderators", ACCESS_FRESH_MS, async () => {
  const all = await db().selectDistinct({ id: forumModerators.accountId }).from(forumModerators);
  return new Set(all.map(({ id }) => id));
});

export async function moderatesAnything(viewer: Viewer): Promise<boolean> {
  return canModerateSomewhere(
    viewer,
    viewer.id !== null && (await appointed.read()).has(viewer.id),
  );
}
