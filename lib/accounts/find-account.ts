import { sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { found } from "@/lib/platform/errors";
import { db } from "@/lib/platform/postgres";
import type { Account } from "./account";

export const accountColumns = { id: accounts.id, handle: accounts.handle, name: accounts.name };
export const memberColumns = { ...accountColumns, role: accounts.role };

/** Handles are matched without case, through an index on this. */
export const foldedHandle = sql`lower(${accounts.handle})`;

export async function getAccount(handle: string): Promise<Account> {
  const [account] = await db()
    .select(accountColumns)
    .from(accounts)
    .where(sql`${foldedHandle} = ${handle.toLowerCase()}`);
  return found(account, "account");
}
