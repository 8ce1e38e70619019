import { sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { publicUrlOf } from "@/lib/platform/storage/url";
import type { Account } from "./account";
import { publicRoleOf } from "./stored-account";
import type { Member } from "./viewer";

const { id, handle, name, role, status, suspendedFor } = accounts;
// Drizzle passes a null by without mapping it.
const avatar = sql`${accounts.avatar}`.mapWith((file: string): string | null => publicUrlOf(file));
const suspendedUntil = sql`${accounts.suspendedUntil}`.mapWith((time: string): string | null =>
  new Date(time).toISOString(),
);

const publicRole = sql`${role}`.mapWith(publicRoleOf);

const mutesWords = sql`${accounts.mutedWords} <> '{}'`.mapWith((has: boolean) => has || undefined);

export const accountColumns = { id, handle, name, avatar, role: publicRole };
export const memberColumns = { ...accountColumns, role, status, suspendedFor, suspendedUntil };
/** For a member's own requests. Staff are not told who mutes words. */
export const viewerColumns = { ...memberColumns, mutesWords };

/** Handles are matched without case, through an index on this. */
export const foldedHandle = sql`lower(${accounts.handle})`;

export async function getAccount(handle: string): Promise<Account> {
  return accountOf(await getMember(handle));
}

/** Takes handles in lower case. */
export async function idsByHandle(handles: string[]): Promise<Map<string, Id>> {
  if (handles.length === 0) return new Map();
  const named = await db()
    .select({ id, handle: sql<string>`${foldedHandle}` })
    .from(accounts)
    .where(isAnyOf(foldedHandle, handles, "text"));
  return new Map(named.map(({ id, handle }) => [handle, id]));
}

/** What the public may know of a member. */
export function accountOf(member: Member): Account {
  const { role, status, suspendedFor, suspendedUntil, mutesWords, needsSecondFactor, ...account } =
    member;
  return publicRoleOf(role) ? { ...account, role } : account;
}

/** Gives the account with its status, which is not for the public. */
export async function getMember(handle: string): Promise<Member> {
  const [member] = await db()
    .select(memberColumns)
    .from(accounts)
    .where(sql`${foldedHandle} = ${handle.toLowerCase()}`);
  return found(member, "account");
}
