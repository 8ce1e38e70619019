import { accounts } from "@/db/schema/accounts";
import type { Id } from "@/lib/ids/id";
import { isAnyOf, type Transaction } from "@/lib/platform/postgres";
import type { Role } from "./account";

export async function setRole(tx: Transaction, ids: Id[], role: Role): Promise<void> {
  await tx
    .update(accounts)
    .set({ role })
    .where(isAnyOf(accounts.id, ids, "bigint"));
}
