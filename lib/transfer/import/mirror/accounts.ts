// Until its owner claims it, an imported account follows its former site: a new name, a new address, a suspension.
import { and, eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { isStaff } from "@/lib/access/roles";
import { uncacheAccounts } from "@/lib/accounts/credential-cache";
import { idsByHandle } from "@/lib/accounts/find-account";
import { changeStanding } from "@/lib/accounts/standing";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";
import { hasNoOwner } from "@/lib/sign-in/claims";
import type { RecordOf } from "@/lib/transfer/records/record";

type Account = RecordOf<"account">;

const originOf = ({ strangers }: Account): string => strangers?.handle?.origin ?? "";

/** It only clears what is outdated. The records then fill in the blanks, as they do for any account. */
export async function followAccounts(records: Account[]): Promise<void> {
  for (const record of records)
    if (record.mirror?.formerOrigin) await rename(record, record.mirror.formerOrigin);

  const complete = new Map(
    records.flatMap((it) => (it.mirror?.isComplete ? [[originOf(it), it]] : [])),
  );
  if (complete.size === 0) return;
  const unclaimed = await db()
    .select({
      id: accounts.id,
      origin: accounts.origin,
      role: accounts.role,
      status: accounts.status,
      user: authUsers,
    })
    .from(accounts)
    .leftJoin(authUsers, eq(authUsers.id, accounts.userId))
    .where(and(isAnyOf(accounts.origin, [...complete.keys()], "text"), hasNoOwner));

  for (const account of unclaimed) {
    const { email, status, suspendedUntil: end } = complete.get(account.origin ?? "") ?? {};
    if (account.user && account.user.email !== email)
      await forgetAddress(account.id, account.user.id);
    if (status === "suspended" && account.status === "active" && !isStaff(account))
      await transaction(() =>
        changeStanding([account.id], { status, suspendedUntil: end ? new Date(end) : null }),
      );
  }
}

/** A rename may be there to hide who it was, so the old profile goes with the old name. */
function rename(record: Account, formerOrigin: string): Promise<void> {
  return transaction(async () => {
    const origin = originOf(record);
    await tx().update(accounts).set({ origin }).where(eq(accounts.origin, formerOrigin));
    const { handle, name = handle } = record;
    const isFree = (await idsByHandle([handle.toLowerCase()])).size === 0;
    const renamed = await tx()
      .update(accounts)
      .set({ name, bio: "", avatar: null, links: [], ...(isFree && { handle }) })
      .where(and(eq(accounts.origin, origin), hasNoOwner))
      .returning({ id: accounts.id });
    await uncacheAccounts(renamed.map(({ id }) => id));
  });
}

function forgetAddress(id: Id, userId: string): Promise<void> {
  return transaction(async () => {
    const freed = await tx()
      .update(accounts)
      .set({ userId: null })
      .where(and(eq(accounts.id, id), hasNoOwner))
      .returning();
    if (freed.length > 0) await tx().delete(authUsers).where(eq(authUsers.id, userId));
  });
}
