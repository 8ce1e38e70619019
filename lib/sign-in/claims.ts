// An admin's link, with which someone takes over an account that was imported for them.
import { randomBytes, randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { and, eq, gt, like, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authMethods, authPasskeys, authUsers, authVerifications } from "@/db/schema/auth";
import type { Account } from "@/lib/accounts/account";
import { placeholderEmail } from "@/lib/accounts/auth";
import { accountColumns, getAccount } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { found, Refusal } from "@/lib/platform/errors";
import { CLAIM_LINK_DAYS } from "@/lib/platform/limits";
import { db, noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import { siteDigest } from "@/lib/platform/process/digest";
import { runtime } from "@/lib/platform/process/runtime";
import { DAY_MS } from "@/lib/platform/time";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { storePassword } from "./passwords";
import { startSession, type Exchange } from "./sessions";

const PREFIX = "claim:";
const identifierOf = (token: string): string => PREFIX + siteDigest("claim", token);

/** Nobody can sign in to the account. An imported e-mail address that was never verified does not count. */
export const hasNoOwner: SQL = sql`accounts.deleted_at is null
  and not exists (select from ${authMethods} where user_id = accounts.user_id)
  and not exists (select from ${authPasskeys} where user_id = accounts.user_id)
  and not exists (select from ${authUsers} where id = accounts.user_id
    and (email_verified or phone_number is not null or two_factor_enabled))`;

export async function isUnclaimed({ id }: Pick<Account, "id">): Promise<boolean> {
  return (await db().$count(accounts, and(eq(accounts.id, id), hasNoOwner))) > 0;
}

/** The new link replaces any earlier link to the account. */
export async function makeClaimLink(admin: Member, handle: string): Promise<string> {
  const account = await getAccount(handle);
  if (!(await isUnclaimed(account)))
    throw new Refusal("conflict", "This account has an owner, who can sign in.", {
      detail: "claimed",
    });

  const token = randomBytes(24).toString("base64url");
  const expiresAt = new Date(Date.now() + CLAIM_LINK_DAYS * DAY_MS);
  await transaction(async () => {
    const { identifier, value } = authVerifications;
    await tx()
      .delete(authVerifications)
      .where(and(like(identifier, `${PREFIX}%`), eq(value, account.id)));
    await tx()
      .insert(authVerifications)
      .values({ id: randomUUID(), identifier: identifierOf(token), value: account.id, expiresAt });
    await writeLog(admin, { action: "claim_link", accountId: account.id, details: {} });
  });
  return `${runtime().config.url}/claim?token=${token}`;
}

export async function findClaimable(token: string): Promise<Account | undefined> {
  const { identifier, value, expiresAt } = authVerifications;
  const [link] = await db()
    .select({ id: value })
    .from(authVerifications)
    .where(and(eq(identifier, identifierOf(token)), gt(expiresAt, sql`now()`)));
  const [account] = link
    ? await db()
        .select(accountColumns)
        .from(accounts)
        .where(and(eq(accounts.id, link.id), hasNoOwner))
    : [];
  return account;
}

export async function claim(
  { token, password }: { token: string; password: string },
  exchange: Exchange,
): Promise<Member> {
  const spent = new Refusal("forbidden", "This link is wrong, has expired or has been used.");
  const account = await findClaimable(token);
  if (!account) throw spent;
  const hash = await hashPassword(password);

  const userId = await transaction(async () => {
    const isThis = eq(accounts.id, account.id);
    noteLocks("accounts", [account.id]);
    const [locked] = await tx().select().from(accounts).where(isThis).for("no key update");
    if (!(await findClaimable(token))) throw spent;
    await tx()
      .delete(authVerifications)
      .where(eq(authVerifications.identifier, identifierOf(token)));

    // An imported address is dropped. It was never verified, and whoever has it could take the account over.
    const [id, email] = [locked?.userId ?? randomUUID(), placeholderEmail()];
    await tx()
      .insert(authUsers)
      .values({ id, name: "", email })
      .onConflictDoUpdate({ target: authUsers.id, set: { email } });
    await tx().update(accounts).set({ userId: id }).where(isThis);
    await storePassword(id, hash);
    return id;
  });
  return found(await startSession(userId, exchange), "account");
}
