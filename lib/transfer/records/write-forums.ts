import { eq } from "drizzle-orm";
import { formerSlugs, forums } from "@/db/schema/forums";
import { isClosedBy } from "@/lib/access/forums";
import { inListedOrder } from "@/lib/content/forums/arrange-forums";
import type { Forum } from "@/lib/content/forums/entries";
import { addForumModerators } from "@/lib/content/forums/forum-moderators";
import { addFormerSlugs, lockForums, newForum, saveForums } from "@/lib/content/forums/save-forums";
import { changeLists } from "@/lib/lists/change-lists";
import { uniqueBy } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, tx } from "@/lib/platform/postgres/database";
import { isAnyOf } from "@/lib/platform/postgres/fragments";
import { GONE, is, type RecordOf, type SiteRecord } from "./record";
import { refuseAt } from "./refuse-at";
import type { IdOf } from "./write-accounts";

export interface WrittenForums {
  forumOf(slug: string): Forum;
  /** How many forum records made or changed a forum. */
  applied: number;
}

/** Creates every forum that the records name. One that exists can only come to mark answers. */
export async function writeForums(records: SiteRecord[], idOf: IdOf): Promise<WrittenForums> {
  const declared = records.filter(is("forum"));
  const mentioned = records
    .filter(is("thread", "watch"))
    .map(({ forum: slug, at }): RecordOf<"forum"> => ({ type: "forum", source: "", slug, at }));
  const wanted = uniqueBy([...declared, ...mentioned], ({ slug }) => slug);
  if (wanted.length === 0) return { forumOf: () => found<Forum>(undefined, "forum"), applied: 0 };

  // No forum can be closed or deleted from here on, so the threads are listed for the right audience.
  const before = await lockForums();
  const known = await findBySlugs(wanted.map(({ slug }) => slug));
  const missing = wanted.filter(({ slug }) => !known.has(slug));
  if (missing.length > 0) await createForums(missing, before, idOf);

  const all = missing.length > 0 ? await findBySlugs(wanted.map(({ slug }) => slug)) : known;
  const forumOf = (slug: string): Forum => found(all.get(slug), "forum");
  for (const record of declared) refuseIfMoreOpen(record, forumOf(record.slug));
  const marking = declared.flatMap(({ slug, marksAnswers }) =>
    marksAnswers && !forumOf(slug).marksAnswers ? forumOf(slug).id : [],
  );
  if (marking.length > 0)
    await tx()
      .update(forums)
      .set({ marksAnswers: true })
      .where(isAnyOf(forums.id, marking, "bigint"));
  return {
    forumOf,
    applied: missing.filter((record) => declared.includes(record)).length + marking.length,
  };
}

/** Also finds a forum by a slug that it once had. */
export async function findBySlugs(slugs: string[]): Promise<Map<string, Forum>> {
  const current = await db()
    .select()
    .from(forums)
    .where(isAnyOf(forums.slug, slugs, "text"));
  const former = await db()
    .select({ slug: formerSlugs.slug, forum: forums })
    .from(formerSlugs)
    .innerJoin(forums, eq(forums.id, formerSlugs.forumId))
    .where(isAnyOf(formerSlugs.slug, slugs, "text"));
  return new Map([
    ...former.map(({ slug, forum }) => [slug, forum] as const),
    ...current.map((it) => [it.slug, it] as const),
  ]);
}

async function createForums(
  records: RecordOf<"forum">[],
  before: Forum[],
  idOf: IdOf,
): Promise<void> {
  const all = [...before];
  const made = new Map<RecordOf<"forum">, Id>();
  for (const record of records) {
    const createdAt = new Date(record.createdAt ?? Date.now());
    if (record.parent && !all.some(({ slug, parentId }) => slug === record.parent && !parentId))
      refuseAt(record.at, "parent: must name an earlier forum that is no subforum");
    const listedAt = record.listedAt === undefined ? null : new Date(record.listedAt);
    const forum = { ...newForum(record, all, createdAt), listedAt };
    if (record.slug === GONE)
      await tx()
        .insert(forums)
        .values({ ...forum, deletedAt: new Date() });
    else all.push(forum);
    made.set(record, forum.id);
  }
  await changeLists(await saveForums(before, inListedOrder(all)));

  for (const [{ moderators = [], formerSlugs: slugs = [] }, forumId] of made) {
    await addForumModerators(
      moderators.map((handle) => ({ forumId, accountId: idOf({ handle }) })),
    );
    await addFormerSlugs(
      slugs.flatMap((slug) => (all.some((it) => it.slug === slug) ? [] : { slug, forumId })),
    );
  }
}

export const hasMoreReaders = (forum: Forum, read: string[]): boolean =>
  isClosedBy(read) && forum.readGroups.some((group) => !read.includes(group));

/** A closed forum's threads must not land in a forum that only shares its slug, and has other readers. */
function refuseIfMoreOpen({ at, slug, access, parent }: RecordOf<"forum">, forum: Forum): void {
  if (
    hasMoreReaders(forum, access?.read ?? ["everyone"]) ||
    (parent && !forum.parentId && !forum.isClosed)
  )
    refuseAt(
      at,
      `access: the forum ${slug} exists already, and may have more readers. Change its access, its parent or its slug first`,
    );
}
