import { eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { voteTotals, votes } from "@/db/schema/polls";
import { posts, type StoredPoll } from "@/db/schema/posts";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_OPTION_CHARACTERS, MAX_POLL_BYTES, MAX_POLL_OPTIONS } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres/database";
import { timeSchema, visibleLineUpTo } from "@/lib/platform/validation";

const NOT_OPTIONS = `must be 2 to ${MAX_POLL_OPTIONS} options`;

export const optionsSchema = z
  .array(visibleLineUpTo(MAX_OPTION_CHARACTERS).trim())
  .min(2, NOT_OPTIONS)
  .max(MAX_POLL_OPTIONS, NOT_OPTIONS)
  .refine(
    (all) => Buffer.byteLength(all.join("")) <= MAX_POLL_BYTES,
    `must be at most ${MAX_POLL_BYTES} bytes together`,
  );

export const newPollSchema = z
  .strictObject({
    options: optionsSchema.refine((all) => new Set(all).size === all.length, "must all differ"),
    multiple: z.boolean().nullish().describe("Whether a voter may choose several options."),
    closesAt: timeSchema.nullish().describe("Without it, the poll stays open."),
  })
  .transform(({ options, multiple, closesAt }): StoredPoll => ({
    options,
    multiple: multiple ?? false,
    closesAt: closesAt?.toISOString() ?? null,
  }));

export const isClosedAt = ({ closesAt }: StoredPoll, time: Date): boolean =>
  closesAt !== null && new Date(closesAt) <= time;

export function refuseIfClosedAt(poll: StoredPoll | null | undefined, publishedAt: Date): void {
  if (!poll || !isClosedAt(poll, publishedAt)) return;
  const message = "poll.closesAt: must be after the post is published";
  throw new Refusal("invalid_request", message, { detail: "poll_closes_early" });
}

export async function findPoll(id: Id): Promise<StoredPoll | undefined> {
  const [post] = await db().select({ poll: posts.poll }).from(posts).where(eq(posts.id, id));
  return post?.poll ?? undefined;
}

export const pollSchema = z
  .object({
    options: z.array(z.object({ text: z.string(), votes: z.int() })),
    multiple: z.boolean(),
    closesAt: z.iso.datetime().nullable(),
    isClosed: z.boolean(),
    voters: z.int(),
    own: z.array(z.int()).describe("The indexes of the options that you have chosen."),
  })
  .meta({ id: "Poll" });
export type PollView = z.output<typeof pollSchema>;

export interface PollRow extends StoredPoll {
  totals: { votes: number[]; voters: number } | null;
  own: number[] | null;
}

/** Selects a `PollRow` for a row of `posts`, or null. */
export const pollColumn = (viewer: SQL | undefined): SQL => sql`
  case when posts.poll is not null then posts.poll || jsonb_build_object(
    'totals', (select to_jsonb(totals) - 'post_id' from ${voteTotals} as totals where post_id = posts.id),
    'own', ${viewer ? sql`(select options from ${votes} where post_id = posts.id and account_id = ${viewer})` : sql`null`}
  ) end`;

export function showPoll(row: PollRow): PollView {
  const { options, multiple, closesAt, unnamed, totals, own } = row;
  const votesFor = (at: number): number => (totals?.votes[at] ?? 0) + (unnamed?.votes[at] ?? 0);
  return {
    options: options.map((text, at) => ({ text, votes: votesFor(at) })),
    multiple,
    closesAt,
    isClosed: isClosedAt(row, new Date()),
    voters: (totals?.voters ?? 0) + (unnamed?.voters ?? 0),
    own: own ?? [],
  };
}
