// Undoes the marking of a thread or a forum as read.
import { and, eq, gt, lte, or, sql } from "drizzle-orm";
import { dogEars, forumWatches, readMarkings, type MovedDogEar } from "@/db/schema/dog-ears";
import { threads } from "@/db/schema/forums";
import type { Member } from "@/lib/accounts/viewer";
import { threadList } from "@/lib/content/posts/entries";
import { idsOf } from "@/lib/content/posts/post";
import type { Id } from "@/lib/platform/ids/id";
import { UNDO_READ_MINUTES } from "@/lib/platform/limits";
import { tx, unnestRows } from "@/lib/platform/postgres/database";
import { changeReading } from "./unread-index";
import { isWatchOf } from "./watch";

const undoableAfter = (): Date => new Date(Date.now() - UNDO_READ_MINUTES * 60_000);

/** Call it inside `changeReading`. It also deletes those of the account's markings that are too old to undo. */
export async function keepForUndo(marking: typeof readMarkings.$inferInsert): Promise<void> {
  const { accountId, target, markedAt } = readMarkings;
  const isOver = or(eq(target, marking.target), lte(markedAt, undoableAfter()));
  await tx()
    .delete(readMarkings)
    .where(and(eq(accountId, marking.accountId), isOver));
  await tx().insert(readMarkings).values(marking);
}

/** `target` is the id of the thread or the forum. Changes nothing unless it was marked lately. */
export function unmarkRead(member: Member, target: Id): Promise<void> {
  return changeReading(member.id, async () => {
    const isThisOne = and(eq(readMarkings.accountId, member.id), eq(readMarkings.target, target));
    const [marking] = await tx().delete(readMarkings).where(isThisOne).returning();
    if (!marking || marking.markedAt <= undoableAfter()) return [];
    await moveBack(member.id, marking.dogEars);
    const watched = await restoreWatch(marking);
    return [...new Set([...marking.dogEars.map(({ thread }) => thread), ...watched])];
  });
}

/** A dog-ear stays if its reader has read further since. */
async function moveBack(account: Id, moved: MovedDogEar[]): Promise<void> {
  const table = unnestRows(moved, {
    list: ["uuid", ({ thread }) => threadList(thread).id],
    before: ["text", ({ before }) => before],
    after: ["text", ({ after }) => after],
  });
  const isUntouched = sql`account_id = ${account} and dog_ears.list = given.list
    and furthest = decode(given.after, 'hex')`;
  await tx().execute(sql`
    with unopened as (delete from ${dogEars} using ${table} where ${isUntouched} and given.before is null)
    update ${dogEars} set furthest = decode(given.before, 'hex') from ${table}
    where ${isUntouched} and given.before is not null`);
}

/** Gives the threads that may be unread again. */
async function restoreWatch(marking: typeof readMarkings.$inferSelect): Promise<Id[]> {
  const { accountId, target: forum, formerSince: since } = marking;
  if (!since) return [];
  await tx().update(forumWatches).set({ since }).where(isWatchOf(accountId, forum));
  const isActive = and(eq(threads.forumId, forum), gt(threads.lastPostAt, since));
  return idsOf(await tx().select({ id: threads.id }).from(threads).where(isActive));
}
