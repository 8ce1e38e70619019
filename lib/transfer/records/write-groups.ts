import { entryOfGroup, entryOfMember } from "@/lib/accounts/groups/entries";
import { insertGroups } from "@/lib/accounts/groups/insert-groups";
import { insertMemberships } from "@/lib/accounts/groups/memberships";
import type { Entry } from "@/lib/lists/list";
import { uniqueBy } from "@/lib/platform/collections";
import { is, type SiteRecord } from "./record";
import { named, type IdOf } from "./write-accounts";

/** Creates every group that the records name, and adds its members. `applied` counts the records that changed anything. */
export async function writeGroups(
  records: SiteRecord[],
  idOf: IdOf,
): Promise<{ entries: Entry[]; applied: number }> {
  const [declared, memberships] = [records.filter(is("group")), records.filter(is("membership"))];
  const mentioned = [
    ...memberships.map(({ group }) => group),
    ...records.filter(is("forum")).flatMap(({ access = {} }) => Object.values(access).flat()),
  ];
  const created = await insertGroups(
    uniqueBy([...declared, ...mentioned.map((slug) => ({ slug }))], ({ slug }) => slug),
  );
  const added = await insertMemberships(
    memberships.map((it) => ({ group: it.group, accountId: idOf(named(it, "account")) })),
  );
  return {
    entries: [...created.map(entryOfGroup), ...added.map(entryOfMember)],
    applied:
      added.length + created.filter(({ slug }) => declared.some((it) => it.slug === slug)).length,
  };
}
