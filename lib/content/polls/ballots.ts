// Votes, and the totals that change in the same transaction.
import { and, eq, sql } from "drizzle-orm";
import { voteTotals, votes } from "@/db/schema/polls";
import type { Fault } from "@/lib/lists/check/fault";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { db, noteLocks, rows, transaction, tx } from "@/lib/platform/postgres/database";

export type Ballot = typeof votes.$inferSelect;
type Totals = typeof voteTotals.$inferSelect;

async function lockTotals(postId: Id): Promise<Totals> {
  noteLocks("polls", [postId]);
  const [totals] = await tx()
    .insert(voteTotals)
    .values({ postId })
    .onConflictDoUpdate({ target: voteTotals.postId, set: { postId } })
    .returning();
  return found(totals, "poll");
}

/** Replaces the account's vote. With no options, takes it back. Gives whether anything changed. */
export async function castBallot(ballot: Ballot, { isFirstOnly = false } = {}): Promise<boolean> {
  const { postId, accountId } = ballot;
  const options = ballot.options.toSorted((a, b) => a - b);
  const totals = await lockTotals(postId);
  const isOwn = and(eq(votes.postId, postId), eq(votes.accountId, accountId));
  const before = (await tx().select().from(votes).where(isOwn))[0]?.options ?? [];
  if (before.join() === options.join() || (isFirstOnly && before.length > 0)) return false;

  await tx().delete(votes).where(isOwn);
  if (options.length > 0) await tx().insert(votes).values({ postId, accountId, options });
  const length = Math.max(totals.votes.length, (options.at(-1) ?? 0) + 1);
  const changeAt = (at: number): number =>
    Number(options.includes(at)) - Number(before.includes(at));
  await tx()
    .update(voteTotals)
    .set({
      votes: Array.from({ length }, (_, at) => (totals.votes[at] ?? 0) + changeAt(at)),
      voters: totals.voters + Math.sign(options.length) - Math.sign(before.length),
    })
    .where(eq(voteTotals.postId, postId));
  await emit("post.updated", [postId]);
  return true;
}

export const hasVotes = async (postId: Id): Promise<boolean> =>
  (await db().select().from(votes).where(eq(votes.postId, postId)).limit(1)).length > 0;

export async function takeBackVotesOf(accountId: Id): Promise<void> {
  for (const ballot of await db().select().from(votes).where(eq(votes.accountId, accountId)))
    await transaction(() => castBallot({ ...ballot, options: [] }));
}

const COUNTED = sql`array(
  select (select count(*)::int from ${votes} where post_id = vote_totals.post_id and at = any(options))
  from generate_series(0, cardinality(vote_totals.votes) - 1) as at)`;
const VOTERS = sql`(select count(*)::int from ${votes} where post_id = vote_totals.post_id)`;

export async function* findWrongVoteTotals(): AsyncGenerator<Fault> {
  const wrong = await rows<{ id: Id }>(
    sql`select post_id as id from ${voteTotals} where (vote_totals.votes, voters) <> (${COUNTED}, ${VOTERS})`,
  );
  for (const { id } of wrong) {
    async function recount(): Promise<void> {
      await lockTotals(id);
      await tx()
        .update(voteTotals)
        .set({ votes: COUNTED, voters: VOTERS })
        .where(eq(voteTotals.postId, id));
    }
    yield {
      description: `The poll of post ${id} has wrong totals.`,
      repair: () => transaction(recount),
    };
  }
}
