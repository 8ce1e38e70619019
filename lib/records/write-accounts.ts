import { sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import {
  ensureAccounts,
  ensureForeignAccounts,
  type NewAccount,
} from "@/lib/accounts/create-accounts";
import { uncacheAccounts } from "@/lib/accounts/credential-cache";
import type { Id } from "@/lib/ids/id";
import { uniqueBy } from "@/lib/platform/collections";
import { given, rows, type Transaction } from "@/lib/platform/postgres";
import { isItem, type ItemRecord, type SiteRecord } from "./record";

export interface WrittenAccounts {
  idOf(handle: string): Id;
  authorOf(record: ItemRecord): Id;
  created: number;
  /** How many account records made or named an account. */
  applied: number;
}

/** Creates every account that the records name. */
export async function writeAccounts(
  tx: Transaction,
  records: SiteRecord[],
): Promise<WrittenAccounts> {
  const declared = records
    .filter((record) => record.type === "account")
    .map(({ handle, name = handle }) => ({ handle, name }));
  const mentioned = records.flatMap(handlesIn).map((handle) => ({ handle, name: handle }));
  const local = await ensureAccounts(tx, [...declared, ...mentioned]);

  const foreigners = records
    .filter(isItem)
    .flatMap(({ author, foreignAuthor }) =>
      foreignAuthor ? { handle: author, ...foreignAuthor } : [],
    );
  const foreign = await ensureForeignAccounts(tx, foreigners);

  const declaredIds = declared.map(({ handle }) => local.idOf(handle));
  const named = await nameUnnamed(tx, declared, local.idOf);
  return {
    idOf: local.idOf,
    authorOf: ({ author, foreignAuthor }) =>
      foreignAuthor ? foreign.idOf(foreignAuthor.origin) : local.idOf(author),
    created: local.created.size + foreign.created.size,
    applied: new Set([...declaredIds.filter((id) => local.created.has(id)), ...named]).size,
  };
}

function handlesIn(record: SiteRecord): string[] {
  if (record.type === "follow") return [record.follower, record.followee];
  if (record.type === "like") return [record.account];
  return isItem(record) && !record.foreignAuthor ? [record.author] : [];
}

/** An account that was made by being mentioned has its handle for a name, until a record gives one. */
async function nameUnnamed(
  tx: Transaction,
  declared: NewAccount[],
  idOf: (handle: string) => Id,
): Promise<Id[]> {
  const named = declared.filter(({ handle, name }) => name !== handle);
  if (named.length === 0) return [];
  const table = given(
    uniqueBy(named, ({ handle }) => idOf(handle)),
    { id: ["bigint", (it) => idOf(it.handle)], name: ["text", (it) => it.name] },
  );
  const query = sql`
    update ${accounts} set name = given.name from ${table}
    where accounts.id = given.id and accounts.name = accounts.handle and accounts.name <> given.name
    returning accounts.id`;
  const renamed = (await rows<{ id: Id }>(query, tx)).map((row) => row.id);
  await uncacheAccounts(renamed);
  return renamed;
}
