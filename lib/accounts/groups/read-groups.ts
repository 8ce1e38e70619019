import { eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { groupMembers, groups } from "@/db/schema/groups";
import { accountSchema } from "@/lib/accounts/account";
import { presentAccounts } from "@/lib/accounts/present-accounts";
import type { Viewer } from "@/lib/accounts/viewer";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor } from "@/lib/lists/page";
import { sizesOf } from "@/lib/lists/peek";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { isAnyOf } from "@/lib/platform/postgres/fragments";
import { slugSchema } from "@/lib/platform/validation";
import { groupsList, membersList } from "./entries";

export const BUILT_IN_GROUPS = ["everyone", "members", "staff"];

export const groupSchema = z
  .object({
    id: z.string(),
    slug: z.string(),
    name: z.string(),
    counts: z.object({ members: z.int() }),
  })
  .meta({ id: "Group" });
export type GroupView = z.output<typeof groupSchema>;

export const allGroups = defineList({
  params: z.object({}),
  orders: ["oldest", "newest"],
  value: groupSchema,
  open: () => ({ list: groupsList() }),
  present: async (_viewer: Viewer, ids) =>
    slotsFor(ids, await findGroups(isAnyOf(groups.id, ids, "bigint"))),
});

export const membersOfGroup = defineList({
  params: z.object({ slug: slugSchema }),
  orders: ["newest", "oldest"],
  value: accountSchema,
  open: async ({ slug }) => ({ list: membersList((await getGroup(slug)).slug) }),
  present: presentAccounts,
});

/** The built-in groups are not among them. */
export async function findGroups(filter?: SQL): Promise<GroupView[]> {
  const { id, slug, name } = groups;
  const all = await db().select({ id, slug, name }).from(groups).where(filter).orderBy(id);
  const sizes = await sizesOf(all.map((group) => membersList(group.slug)));
  return all.map((group, at) => ({ ...group, counts: { members: sizes[at] ?? 0 } }));
}

export async function getGroup(slug: string): Promise<GroupView> {
  if (BUILT_IN_GROUPS.includes(slug))
    throw new Refusal(
      "invalid_request",
      `slug: ${slug} is built in, and its members follow from their accounts`,
    );
  return found((await findGroups(eq(groups.slug, slug)))[0], "group");
}

export function groupsOf(account: Id): Promise<GroupView[]> {
  return findGroups(
    sql`slug in (select group_slug from ${groupMembers} where account_id = ${account})`,
  );
}

export async function refuseUnlessGroups(field: string, slugs: string[]): Promise<void> {
  const named = slugs.filter((slug) => !BUILT_IN_GROUPS.includes(slug));
  const known = named.length > 0 ? await findGroups(isAnyOf(groups.slug, named, "text")) : [];
  const unknown = named.find((slug) => !known.some((group) => group.slug === slug));
  if (unknown) throw new Refusal("invalid_request", `${field}: there is no group ${unknown}`);
}
