import { and, isNull } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import type { Id } from "@/lib/ids/id";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { db, isAnyOf } from "@/lib/platform/postgres";
import type { Account } from "./account";
import { accountColumns } from "./find-account";
import type { Viewer } from "./viewer";

export async function presentAccounts(_viewer: Viewer, ids: Id[]): Promise<Slot<Account>[]> {
  const isWanted = and(isAnyOf(accounts.id, ids, "bigint"), isNull(accounts.deletedAt));
  return slotsFor(ids, await db().select(accountColumns).from(accounts).where(isWanted));
}
