import { and, eq, isNull } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { ensureAccounts, ensureForeignAccounts } from "@/lib/accounts/create-accounts";
import type { Id } from "@/lib/platform/ids/id";
import { tx } from "@/lib/platform/postgres/database";
import { describeAccounts } from "./describe-accounts";
import { GONE, is, isItem, isNote, isReaction, type SiteRecord, type Stranger } from "./record";
import type { ImportResult } from "./result";

/** An account, as a record names it. */
export interface Named {
  handle: string;
  stranger?: Stranger;
}

export type IdOf = (named: Named) => Id;

type Field = keyof NonNullable<SiteRecord["strangers"]>;

export function named<Name extends Field>(
  record: SiteRecord & Record<Name, string>,
  field: Name,
): Named {
  return { handle: record[field], stranger: record.strangers?.[field] };
}

export function accountsIn(record: SiteRecord): Named[] {
  if (isItem(record) || record.type === "message") return [named(record, "author")];
  if (isReaction(record) || record.type === "watch" || record.type === "membership")
    return [named(record, "account")];
  if (isNote(record)) return [{ handle: record.account }, { handle: record.author }];
  if (record.type === "account") return [named(record, "handle")];
  if (record.type === "follow") return [named(record, "follower"), named(record, "followee")];
  if (record.type === "conversation")
    return record.members.map(({ account }) => ({ handle: account }));
  if (record.type === "forum") return (record.moderators ?? []).map((handle) => ({ handle }));
  return record.type === "group" || record.type === "site"
    ? []
    : [{ handle: record.account }, { handle: record.target }];
}

/** Creates every account that the records name. `applied` counts the account records that made or changed one. */
export async function writeAccounts(
  records: SiteRecord[],
  result: ImportResult,
): Promise<{ idOf: IdOf; applied: number }> {
  const declared = records.filter(is("account"));
  const all = [...declared, ...records].flatMap(accountsIn);
  const locals = all.flatMap(({ handle, stranger }) => (stranger ? [] : { handle, name: handle }));
  const local = await ensureAccounts(locals);
  const foreign = await ensureForeignAccounts(
    all.flatMap(({ handle, stranger }) => (stranger ? { handle, ...stranger } : [])),
  );
  const idOf: IdOf = ({ handle, stranger }) =>
    stranger ? foreign.idOf(stranger.origin) : local.idOf(handle);

  const created = new Set([...local.created, ...foreign.created]);
  if (locals.some(({ handle }) => handle === GONE)) created.delete(await bury(local.idOf(GONE)));
  result.accounts += created.size;

  const described = declared.map((record) => {
    const id = idOf(named(record, "handle"));
    return { id, record, isNew: created.has(id) };
  });
  const changed = await describeAccounts(described, result);
  return {
    idOf,
    applied: new Set([...described.flatMap((it) => (it.isNew ? it.id : [])), ...changed]).size,
  };
}

/** One account stands for all the deleted authors that records name. */
async function bury(id: Id): Promise<Id> {
  await tx()
    .update(accounts)
    .set({ name: "—", status: "suspended", deletedAt: new Date() })
    .where(and(eq(accounts.id, id), isNull(accounts.deletedAt)));
  return id;
}
