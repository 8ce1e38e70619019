import { gt } from "drizzle-orm";
import { groupMembers, groups } from "@/db/schema/groups";
import type { ListContent } from "@/lib/lists/check/check-content";
import { tableContent } from "@/lib/lists/check/table-content";
import { namedList, type Entry, type List } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";
import { isAnyOf } from "@/lib/platform/postgres/fragments";

export type Group = typeof groups.$inferSelect;
export type Membership = typeof groupMembers.$inferSelect;

export const groupsList = (): List => namedList("groups");
export const membersList = (slug: string): List => namedList(`group-members:${slug}`);

export const entryOfGroup = ({ id, createdAt }: Group): Entry => ({
  list: groupsList(),
  key: makeKey(createdAt.getTime(), id),
});

export const entryOfMember = ({ group, accountId, createdAt }: Membership): Entry => ({
  list: membersList(group),
  key: makeKey(createdAt.getTime(), accountId),
});

export const groupContent = tableContent({
  kinds: ["groups"],
  id: groups.id,
  select: () => db().select().from(groups),
  entriesOf: (group) => [entryOfGroup(group)],
});

async function entriesOfAccounts(ids: Id[]): Promise<Entry[]> {
  return (
    await db()
      .select()
      .from(groupMembers)
      .where(isAnyOf(groupMembers.accountId, ids, "bigint"))
  ).map(entryOfMember);
}

export const groupMemberContent: ListContent = {
  kinds: ["group-members"],
  async scan(after, limit) {
    const { accountId } = groupMembers;
    const batch = await db()
      .selectDistinct({ accountId })
      .from(groupMembers)
      .where(gt(accountId, after))
      .orderBy(accountId)
      .limit(limit);
    const ids = batch.map((it) => it.accountId);
    return { entries: await entriesOfAccounts(ids), next: ids.at(-1) ?? null };
  },
  entriesOf: (mentions) => entriesOfAccounts(mentions.map(({ item }) => item)),
};
