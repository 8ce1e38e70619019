import { and, eq } from "drizzle-orm";
import { groupMembers, groups } from "@/db/schema/groups";
import { getAccount } from "@/lib/accounts/find-account";
import { entryOfGroup, entryOfMember } from "@/lib/accounts/groups/entries";
import { insertGroups, type NewGroup } from "@/lib/accounts/groups/insert-groups";
import { deleteMemberships, insertMemberships } from "@/lib/accounts/groups/memberships";
import { getGroup } from "@/lib/accounts/groups/read-groups";
import type { Member } from "@/lib/accounts/viewer";
import { accessOf } from "@/lib/content/forums/forum-settings";
import { lockForums } from "@/lib/content/forums/save-forums";
import { changeLists } from "@/lib/lists/change-lists";
import { Refusal } from "@/lib/platform/errors";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";

export async function createGroup(admin: Member, wanted: NewGroup): Promise<void> {
  await transaction(async () => {
    const [group] = await insertGroups([wanted]);
    if (!group) throw new Refusal("conflict", `slug: ${wanted.slug} is taken`);
    await changeLists({ add: [entryOfGroup(group)] });
    await writeLog(admin, { action: "create_group", details: { group: group.slug } });
  });
}

export async function renameGroup(admin: Member, slug: string, name: string): Promise<void> {
  await transaction(async () => {
    await tx()
      .update(groups)
      .set({ name })
      .where(eq(groups.id, (await getGroup(slug)).id));
    await writeLog(admin, { action: "rename_group", details: { group: slug, name } });
  });
}

/** A group that a forum names stays, because a later group with its slug would inherit the forum. */
export async function deleteGroup(admin: Member, slug: string): Promise<void> {
  await transaction(async () => {
    const forum = (await lockForums()).find((it) =>
      Object.values(accessOf(it)).flat().includes(slug),
    );
    const isThisOne = eq(groups.id, (await getGroup(slug)).id);
    if (forum)
      throw new Refusal("conflict", `The forum ${forum.slug} still names this group.`, {
        detail: "group_in_use",
      });
    const locked = await tx().select().from(groups).where(isThisOne).for("update");
    const ended = await deleteMemberships(eq(groupMembers.group, slug));
    await tx().delete(groups).where(isThisOne);
    await changeLists({ remove: [...locked.map(entryOfGroup), ...ended.map(entryOfMember)] });
    await writeLog(admin, { action: "delete_group", details: { group: slug } });
  });
}

export async function addToGroup(admin: Member, slug: string, handle: string): Promise<void> {
  const [{ slug: group }, { id: accountId }] = [await getGroup(slug), await getAccount(handle)];
  await transaction(async () => {
    const added = await insertMemberships([{ group, accountId }]);
    await changeLists({ add: added.map(entryOfMember) });
    if (added.length > 0)
      await writeLog(admin, { action: "add_to_group", accountId, details: { group } });
  });
}

export async function removeFromGroup(admin: Member, slug: string, handle: string): Promise<void> {
  const [{ slug: group }, { id: accountId }] = [await getGroup(slug), await getAccount(handle)];
  await transaction(async () => {
    const ended = await deleteMemberships(
      and(eq(groupMembers.group, group), eq(groupMembers.accountId, accountId)),
    );
    await changeLists({ remove: ended.map(entryOfMember) });
    if (ended.length > 0)
      await writeLog(admin, { action: "remove_from_group", accountId, details: { group } });
  });
}
