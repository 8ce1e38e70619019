import { eq } from "drizzle-orm";
import { z } from "zod";
import { threads } from "@/db/schema/forums";
import type { Member } from "@/lib/accounts/viewer";
import { closedForums, noteAudienceChange } from "@/lib/content/forums/closed-forums";
import {
  allThreadsByHeatList,
  audienceOf,
  entriesOfThread,
  threadsByHeatList,
  type Thread,
} from "@/lib/content/forums/entries";
import { holdForum, slugSchema } from "@/lib/content/forums/forum";
import { awaitWriters } from "@/lib/content/forums/hold-threads";
import { getModeratedThread } from "@/lib/content/forums/present-threads";
import { titleSchema } from "@/lib/content/forums/thread";
import { lockRanks } from "@/lib/discovery/hot/rerank";
import { replaceEntries } from "@/lib/lists/change-lists";
import { forAudience } from "@/lib/lists/list";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { emit } from "@/lib/platform/jobs/events";
import { noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import { someOf } from "@/lib/platform/validation";
import { writeLog, type AuditEntry } from "@/lib/site/audit-log/write-log";

export const threadChangesSchema = someOf(
  z.strictObject({
    title: titleSchema,
    forum: slugSchema,
    locked: z.boolean().describe("Only staff may then reply or comment."),
    pinned: z.boolean().describe("It is then also shown above its forum's threads."),
  }),
);

export async function changeThread(
  moderator: Member,
  id: Id,
  { title, forum: slug, locked, pinned }: z.output<typeof threadChangesSchema>,
): Promise<void> {
  await transaction(async () => {
    await getModeratedThread(moderator, id);
    if (locked || slug) await awaitWriters(id);
    const forum = slug === undefined ? undefined : await holdForum(moderator, slug);
    // Lock the ranks, so that a job cannot rank the thread in the forum that it is leaving.
    if (forum) await lockRanks();
    noteLocks("threads", [id]);
    const [row] = await tx().select().from(threads).where(eq(threads.id, id)).for("no key update");
    const { forum: formerSlug } = await getModeratedThread(moderator, id);
    const before = found(row, "thread");
    const after: Thread = {
      ...before,
      title: title ?? before.title,
      forumId: forum?.id ?? before.forumId,
      closedIn: forum ? audienceOf(forum) : before.closedIn,
      isLocked: locked ?? before.isLocked,
      pinnedAt: pinned === false ? null : (before.pinnedAt ?? (pinned ? new Date() : null)),
    };
    const entries = auditEntriesBetween(before, after, { from: formerSlug, to: forum?.slug });
    if (entries.length === 0) return;

    await saveThread(before, after);
    await writeLog(
      moderator,
      ...entries.map((entry) => ({ ...entry, postId: id, accountId: before.authorId })),
    );
  });
}

/** The caller has locked the thread and, to move it, the new forum and the ranks. */
export async function saveThread(before: Thread, after: Thread): Promise<void> {
  const { id } = before;
  await tx().update(threads).set(after).where(eq(threads.id, id));
  const hasMoved = after.forumId !== before.forumId;
  const isRelisted =
    after.closedIn !== before.closedIn || (hasMoved && (await closedForums()).hasAny);
  if (isRelisted) await noteAudienceChange([after.forumId], [id]);
  // The job that ranks threads adds it to the hot lists that it has come to.
  const left = [
    ...(hasMoved ? [threadsByHeatList(before.forumId)] : []),
    ...(after.closedIn === before.closedIn
      ? []
      : [forAudience(allThreadsByHeatList(), before.closedIn)]),
  ].map((list) => ({ list, key: makeKey(0, id) }));
  await replaceEntries([...entriesOfThread(before), ...left], entriesOfThread(after));
  await emit("thread.changed", [id]);
  if (hasMoved) await emit("thread.moved", [id]);
}

function auditEntriesBetween(
  before: Thread,
  after: Thread,
  forums: AuditEntry["details"],
): AuditEntry[] {
  const entries: [keyof Thread, AuditEntry][] = [
    ["title", { action: "retitle", details: { from: before.title, to: after.title } }],
    ["forumId", { action: "move_thread", details: forums }],
    ["isLocked", { action: after.isLocked ? "lock" : "unlock" }],
    ["pinnedAt", { action: after.pinnedAt ? "pin" : "unpin" }],
  ];
  return entries.flatMap(([field, entry]) => (before[field] === after[field] ? [] : [entry]));
}
