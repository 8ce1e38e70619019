// The site's groups and forums. An account's own export has neither.
import { isDeepStrictEqual } from "node:util";
import { eq, isNull } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { formerSlugs, forums } from "@/db/schema/forums";
import { groupMembers } from "@/db/schema/groups";
import { findGroups } from "@/lib/accounts/groups/read-groups";
import { inListedOrder } from "@/lib/content/forums/arrange-forums";
import { moderatorsOf } from "@/lib/content/forums/forum-moderators";
import { accessOf, OPEN_ACCESS } from "@/lib/content/forums/forum-settings";
import { groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { after, scan, type Exported, type Scope } from "./scan";

export async function* exportGroups({ account }: Scope): Exported {
  if (account) return;
  for (const { slug, name } of await findGroups()) yield { type: "group", slug, name };

  const { accountId, group } = groupMembers;
  const all = scan((last?: { accountId: Id; group: string; handle: string }) =>
    db()
      .select({ accountId, group, handle: accounts.handle })
      .from(groupMembers)
      .innerJoin(accounts, eq(accounts.id, accountId))
      .where(after([accountId, group], last && [last.accountId, last.group]))
      .orderBy(accountId, group),
  );
  for await (const it of all) yield { type: "membership", account: it.handle, group: it.group };
}

/** They come in their order, so a subforum follows its parent. */
export async function* exportForums({ account }: Scope): Exported {
  if (account) return;
  const all = inListedOrder(await db().select().from(forums).where(isNull(forums.deletedAt)));
  const moderators = await moderatorsOf(all.map(({ id }) => id));
  const former = groupBy(
    await db().select().from(formerSlugs).orderBy(formerSlugs.slug),
    ({ forumId }) => forumId,
  );
  for (const forum of all) {
    const { id, slug, name, description } = forum;
    yield {
      type: "forum",
      ...{ slug, name, description },
      access: isDeepStrictEqual(accessOf(forum), OPEN_ACCESS) ? undefined : accessOf(forum),
      parent: all.find((it) => it.id === forum.parentId)?.slug,
      section: forum.section || undefined,
      color: forum.color ?? undefined,
      marksAnswers: forum.marksAnswers || undefined,
      moderators: moderators.get(id)?.map(({ handle }) => handle),
      formerSlugs: former.get(id)?.map((it) => it.slug),
      listedAt: forum.listedAt?.toISOString(),
      createdAt: forum.createdAt.toISOString(),
    };
  }
}
