// A reader's inbox: making it on a visit, and pulling into it what was not pushed.
import { and, eq, isNotNull, sql, type SQL } from "drizzle-orm";
import { inboxes, pulledProfiles } from "@/db/schema/feeds";
import { follows } from "@/db/schema/follows";
import { changeLists } from "@/lib/lists/change-lists";
import { horizonKey, raiseHorizons } from "@/lib/lists/inbox";
import { namedList, type List, type Entry } from "@/lib/lists/list";
import { keysGained, statesOf, versionColumn } from "@/lib/lists/peek";
import type { Id } from "@/lib/platform/ids/id";
import { READ_PATIENCE_MS } from "@/lib/platform/limits";
import { noteLocks, transaction, tx, unnestRows } from "@/lib/platform/postgres/database";
import { unlessLocked } from "@/lib/platform/postgres/locks";
import { prepared } from "@/lib/platform/postgres/prepared";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time";
import { listsToFollow, profileVersionsOf } from "./profile-lists";

/** A visit is written down at most this often. */
export const VISIT_MS = HOUR_MS;

/** A pin lasts 7 days, and its arrivals may be dated a day before it. */
export const KEPT_MS = 8 * DAY_MS;

export const inboxList = (reader: Id): List => namedList(`inbox:${reader}`);

/** The followed accounts that are new to the inbox, or have posted past their watermark with no push. */
export function dueAuthors(reader: Id | SQL): SQL {
  return sql`
    select followee_id from ${follows} where follower_id = ${reader} and follows.watermark is null
    union all
    select followee_id from ${pulledProfiles} join ${follows} on followee_id = author_id
    where follower_id = ${reader} and pulled_profiles.version > follows.watermark`;
}

const selectInbox = prepared("inbox", (db) => {
  const reader = sql`${sql.placeholder("reader")}`;
  const versionOf = (list: string): SQL => versionColumn(sql`${sql.placeholder(list)}`);
  const hasPosted = sql`inboxes.watermark < ${versionOf("profile")} + ${versionOf("part")}`;
  return db
    .select({
      visitedAt: inboxes.visitedAt,
      isBehind: sql<boolean>`${hasPosted} or exists (${dueAuthors(reader)})`,
    })
    .from(inboxes)
    .where(eq(inboxes.accountId, reader));
});

/** Brings the inbox up to date, except for what a job is about to push. Usually this is one query. */
export async function visitInbox(reader: Id): Promise<void> {
  const [profile, part] = listsToFollow(reader);
  const [inbox] = await selectInbox({ reader, profile: profile.id, part: part.id });
  const isRecent = inbox !== undefined && Date.now() - inbox.visitedAt.getTime() < VISIT_MS;
  // Wait for locks only if the inbox is missing. An inbox that is merely behind can be read as it is.
  const run = (work: (reader: Id) => Promise<void>): Promise<void> =>
    inbox ? unlessLocked(READ_PATIENCE_MS, () => work(reader)) : transaction(() => work(reader));
  // The inbox is committed first, so every post is either pushed by fan-out or copied by `catchUp`.
  if (!isRecent) await run(noteVisit);
  if (!isRecent || inbox.isBehind) await run(catchUp);
}

async function noteVisit(reader: Id): Promise<void> {
  const visit = tx()
    .update(inboxes)
    .set({ visitedAt: new Date() })
    .where(eq(inboxes.accountId, reader));
  if ((await visit.returning()).length === 0) return makeInbox(reader);
  // Fan-out passes over old posts, so the horizon must move on even if the nightly job has not run.
  await raiseHorizons([inboxList(reader)], Date.now() - KEPT_MS);
}

export async function makeInbox(reader: Id): Promise<void> {
  const made = tx().insert(inboxes).values({ accountId: reader, visitedAt: new Date() });
  if ((await made.onConflictDoNothing().returning()).length === 0) return;
  const wasCopied = and(eq(follows.followerId, reader), isNotNull(follows.watermark));
  await tx().update(follows).set({ watermark: null }).where(wasCopied);
  await raiseHorizons([inboxList(reader)], Date.now() - DAY_MS);
}

async function catchUp(reader: Id): Promise<void> {
  const isOwn = eq(inboxes.accountId, reader);
  noteLocks("inboxes", [reader]);
  const [inbox] = await tx().select().from(inboxes).where(isOwn).for("no key update");
  if (!inbox) return;
  // The follows are locked, so an unfollow comes either before the copy or after it, and then undoes it.
  const due = await tx()
    .select({ author: follows.followeeId, watermark: follows.watermark })
    .from(follows)
    .where(and(eq(follows.followerId, reader), sql`followee_id in (${dueAuthors(reader)})`))
    .for("no key update");

  // The versions are read before the keys, so a watermark never passes a post that was not copied.
  const sources = [...due, { author: reader, watermark: inbox.watermark }];
  const states = await profileVersionsOf(sources.map(({ author }) => author));
  // A sum of two versions does not tell how far each list was copied, so all since the horizon is offered again.
  const since = sources.map((source, at) =>
    states[at]?.hasPart ? { author: source.author } : source,
  );
  await changeLists({ add: await entriesInInbox(reader, since) });

  await tx()
    .update(inboxes)
    .set({ watermark: states.at(-1)?.version })
    .where(isOwn);
  const reached = unnestRows(due, {
    author: ["bigint", (it) => it.author],
    version: ["bigint", (_, at) => states[at]?.version],
  });
  await tx().execute(sql`
    update ${follows} set watermark = given.version from ${reached}
    where follower_id = ${reader} and followee_id = given.author`);
}

/** The inbox's entries for these authors' posts since the horizon, and since a watermark if any. */
export async function entriesInInbox(
  reader: Id,
  sources: { author: Id; watermark?: number | null }[],
): Promise<Entry[]> {
  const list = inboxList(reader);
  const [state] = await statesOf([list]);
  if (!state?.horizon) return [];
  const since = sources.flatMap(({ author, watermark }) =>
    listsToFollow(author)
      .slice(0, watermark ? 1 : 2)
      .map((list) => ({ list, version: watermark ?? 0 })),
  );
  return (await keysGained(since, horizonKey(state.horizon))).map((key) => ({ list, key }));
}
