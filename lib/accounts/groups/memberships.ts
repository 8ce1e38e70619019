import { sql, type SQL } from "drizzle-orm";
import { groupMembers, groups } from "@/db/schema/groups";
import { emit } from "@/lib/platform/jobs/events";
import { tx } from "@/lib/platform/postgres/database";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import type { Membership } from "./entries";

/**
 * Gives the memberships that are new, and passes over a group that does not exist. The caller adds their
 * entries (`entryOfMember`) in the same transaction.
 */
export async function insertMemberships(
  wanted: Pick<Membership, "group" | "accountId">[],
): Promise<Membership[]> {
  if (wanted.length === 0) return [];
  const table = unnestRows(wanted, {
    account: ["bigint", (it) => it.accountId],
    name: ["text", (it) => it.group],
  });
  const known = sql`
    select account, slug, ${new Date().toISOString()}::timestamptz from ${table}
    join ${groups} on slug = given.name for key share of groups`;
  const added = await tx().insert(groupMembers).select(known).onConflictDoNothing().returning();
  await emit(
    "access.changed",
    added.map(({ accountId }) => accountId),
  );
  return added;
}

/** Gives the memberships that have ended. The caller removes their entries in the same transaction. */
export async function deleteMemberships(which: SQL | undefined): Promise<Membership[]> {
  const ended = await tx().delete(groupMembers).where(which).returning();
  await emit(
    "access.changed",
    ended.map(({ accountId }) => accountId),
  );
  return ended;
}
