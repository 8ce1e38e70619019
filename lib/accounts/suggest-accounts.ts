import { and, eq, isNull, not, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import type { Account } from "./account";
import { accountColumns, foldedHandle } from "./find-account";

const MAX_SUGGESTIONS = 6;

/** The first few accounts whose handle starts with `prefix`. */
export function suggestAccounts(prefix: string, filter?: SQL): Promise<Account[]> {
  // Compared bytewise, as the index is, and "~" is above every character of a handle.
  const handle = sql`${foldedHandle} collate "C"`;
  const from = prefix.toLowerCase();
  return db()
    .select(accountColumns)
    .from(accounts)
    .where(and(sql`${handle} >= ${from} and ${handle} < ${`${from}~`}`, filter))
    .orderBy(handle)
    .limit(MAX_SUGGESTIONS);
}

/** Active accounts whose handle starts with the text, and then those with words in their name that do. */
export async function findAccountsLike(
  text: string,
  { except, limit }: { except: Id[]; limit: number },
): Promise<Account[]> {
  const isListed = and(
    isNull(accounts.deletedAt),
    eq(accounts.status, "active"),
    not(isAnyOf(accounts.id, except, "bigint")),
  );
  const starts = (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
    .map((word) => `'${word}':*`)
    .join(" & ");
  const byHandle = /^\w+$/.test(text) ? await suggestAccounts(text, isListed) : [];
  const byName = await db()
    .select(accountColumns)
    .from(accounts)
    .where(and(sql`to_tsvector('simple', name) @@ to_tsquery('simple', ${starts})`, isListed))
    .limit(limit);
  return uniqueBy([...byHandle, ...byName], ({ id }) => id).slice(0, limit);
}
