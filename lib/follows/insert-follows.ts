import { follows } from "@/db/schema/follows";
import type { Transaction } from "@/lib/platform/postgres";
import type { Follow } from "./lists";

/** Gives the follows that are new. The caller adds their places in the same transaction. */
export async function insertFollows(tx: Transaction, wanted: Follow[]): Promise<Follow[]> {
  if (wanted.length === 0) return [];
  return tx.insert(follows).values(wanted).onConflictDoNothing().returning();
}
