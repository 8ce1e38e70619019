// Stores a change to forums, with all that follows from it.
import { isDeepStrictEqual } from "node:util";
import { isNull } from "drizzle-orm";
import { formerSlugs, forums } from "@/db/schema/forums";
import { refuseUnlessGroups } from "@/lib/accounts/groups/read-groups";
import { differenceOf, type Changes } from "@/lib/lists/change-lists";
import { byId } from "@/lib/platform/collections";
import { Refusal } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids/new-id";
import { MAX_CLOSED_FORUMS } from "@/lib/platform/limits";
import { noteLocks, tx } from "@/lib/platform/postgres/database";
import { isAnyOf } from "@/lib/platform/postgres/fragments";
import { lockWork } from "@/lib/platform/postgres/locks";
import { arrangeForums, inListedOrder } from "./arrange-forums";
import { noteAudienceChange } from "./closed-forums";
import { entriesOfForum, type Forum } from "./entries";
import { forgetForumLinks } from "./forum-links";
import { accessOf, OPEN_ACCESS, withSettings, type ForumSettings } from "./forum-settings";

/** Gives the forums in their order. One transaction at a time may change any. */
export async function lockForums(): Promise<Forum[]> {
  await lockWork("forum settings");
  return inListedOrder(await tx().select().from(forums).where(isNull(forums.deletedAt)));
}

export function newForum(settings: ForumSettings, all: Forum[], createdAt = new Date()): Forum {
  const blank: Forum = {
    ...{
      id: newId(),
      slug: settings.slug,
      name: settings.slug,
      description: "",
      createdAt,
      deletedAt: null,
    },
    ...{
      parentId: null,
      section: "",
      listedAt: null,
      color: null,
      isClosed: false,
      accessChanges: 0,
      marksAnswers: false,
    },
    ...{
      readGroups: OPEN_ACCESS.read,
      replyGroups: OPEN_ACCESS.reply,
      startGroups: OPEN_ACCESS.start,
    },
  };
  return withSettings(blank, settings, all);
}

/**
 * `before` is what `lockForums` gave, and `wanted` is all the forums in their new order. Gives the changes
 * to the list of forums, which the caller makes.
 */
export async function saveForums(before: Forum[], wanted: Forum[]): Promise<Required<Changes>> {
  const stored = byId(before);
  const after = arrangeForums(wanted);
  refuseIfTooMany(after);
  const changed = after.filter((forum) => !isDeepStrictEqual(forum, stored.get(forum.id)));
  await refuseUnlessGroups(
    "access",
    changed.flatMap((forum) => Object.values(accessOf(forum)).flat()),
  );
  const known = changed.flatMap((now) =>
    stored.has(now.id) ? { was: stored.get(now.id) as Forum, now } : [],
  );

  const reruled = known.filter(
    ({ was, now }) => !isDeepStrictEqual(readersOf(was), readersOf(now)),
  );
  const reruledIds = reruled.map(({ now }) => now.id);
  // This waits for the threads that are being started, so that the job which relists a forum finds them.
  noteLocks("forums", reruledIds);
  await tx()
    .select({ id: forums.id })
    .from(forums)
    .where(isAnyOf(forums.id, reruledIds, "bigint"))
    .orderBy(forums.id)
    .for("update");

  for (const { accessChanges, ...forum } of changed)
    await tx().insert(forums).values(forum).onConflictDoUpdate({ target: forums.id, set: forum });
  await tx()
    .delete(formerSlugs)
    .where(
      isAnyOf(
        formerSlugs.slug,
        changed.map(({ slug }) => slug),
        "text",
      ),
    );
  await addFormerSlugs(
    known.flatMap(({ was, now }) =>
      was.slug === now.slug ? [] : { slug: was.slug, forumId: was.id },
    ),
  );

  const flipped = reruled.flatMap(({ was, now }) => (was.isClosed === now.isClosed ? [] : now.id));
  const closed = changed.flatMap(({ id, isClosed }) => (isClosed && !stored.has(id) ? id : []));
  await noteAudienceChange([...reruledIds, ...closed], flipped);
  forgetForumLinks();
  return differenceOf(before.flatMap(entriesOfForum), after.flatMap(entriesOfForum));
}

export async function addFormerSlugs(slugs: (typeof formerSlugs.$inferInsert)[]): Promise<void> {
  if (slugs.length > 0) await tx().insert(formerSlugs).values(slugs).onConflictDoNothing();
}

const readersOf = ({ readGroups, parentId, isClosed }: Forum): unknown => [
  readGroups,
  parentId,
  isClosed,
];

function refuseIfTooMany(all: Forum[]): void {
  if (all.filter(({ isClosed }) => isClosed).length <= MAX_CLOSED_FORUMS) return;
  throw new Refusal("conflict", `access: at most ${MAX_CLOSED_FORUMS} forums can be closed`, {
    detail: "too_many_closed",
  });
}

export function refuseIfTaken(slug: string, others: Forum[]): void {
  if (others.some((forum) => forum.slug === slug))
    throw new Refusal("conflict", `slug: ${slug} is taken`);
}
