// An account's role and status, and the lists that they put it in.
import { accounts } from "@/db/schema/accounts";
import { replaceEntries } from "@/lib/lists/change-lists";
import { tableContent } from "@/lib/lists/check/table-content";
import { namedList, type List, type Entry } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { db, isAnyOf, noteLocks, tx } from "@/lib/platform/postgres/database";
import { lockIds } from "@/lib/platform/postgres/locks";
import type { Role } from "./account";
import { noteAccessChange } from "./change-account";
import { refuseUnlessActive, type Member } from "./viewer";

export const ROSTERS = ["staff", "pending", "suspended"] as const;
export type Roster = (typeof ROSTERS)[number];

export const rosterList = (roster: Roster): List => namedList(`roster:${roster}`);

const { id, role, status, createdAt, deletedAt } = accounts;
const standingColumns = { id, role, status, createdAt, deletedAt };
export type Standing = Pick<typeof accounts.$inferSelect, keyof typeof standingColumns>;

export function entriesOfAccount({ id, role, status, createdAt, deletedAt }: Standing): Entry[] {
  const roster = status !== "active" ? status : role !== "member" && "staff";
  if (deletedAt || !roster) return [];
  return [{ list: rosterList(roster), key: makeKey(createdAt.getTime(), id) }];
}

export function lockAccounts(ids: Id[]): Promise<Standing[]> {
  noteLocks("accounts", ids);
  const query = tx()
    .select(standingColumns)
    .from(accounts)
    .where(isAnyOf(id, ids, "bigint"));
  return query.orderBy(id).for("no key update");
}

/** Gives the accounts as they are now, and keeps a suspension waiting until the transaction ends. */
export async function holdStandings(ids: Id[]): Promise<Standing[]> {
  await lockIds("account standing", ids, "shared");
  return tx()
    .select(standingColumns)
    .from(accounts)
    .where(isAnyOf(id, ids, "bigint"));
}

/** Stops a write from committing after its author's suspension, however long its request took. */
export async function holdActive(member: Member): Promise<void> {
  (await holdStandings([member.id])).forEach(refuseUnlessActive);
}

/** A new status has no end, unless the changes give it one. */
export async function changeStanding(
  ids: Id[],
  changes: Partial<
    Pick<typeof accounts.$inferSelect, "role" | "status" | "suspendedFor" | "suspendedUntil">
  >,
): Promise<void> {
  const before = await lockAccounts(ids);
  if (changes.status === "suspended") await lockIds("account standing", ids, "alone");
  await noteAccessChange(ids);
  await tx()
    .update(accounts)
    .set({ ...(changes.status && { suspendedUntil: null }), ...changes })
    .where(isAnyOf(id, ids, "bigint"));
  const after = before.map((account) => ({ ...account, ...changes }));
  await replaceEntries(before.flatMap(entriesOfAccount), after.flatMap(entriesOfAccount));
}

/** Staff are never pending or suspended. */
export function setRole(ids: Id[], role: Role): Promise<void> {
  const admitted = { status: "active", suspendedFor: null } as const;
  return changeStanding(ids, { role, ...(role !== "member" && admitted) });
}

export const rosterContent = tableContent({
  kinds: ["roster"],
  id,
  select: () => db().select(standingColumns).from(accounts),
  entriesOf: entriesOfAccount,
});
