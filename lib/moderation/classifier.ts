import { eq, lte, sql } from "drizzle-orm";
import { z } from "zod";
import { reviews } from "@/db/schema/moderation";
import { presentAccounts } from "@/lib/accounts/present-accounts";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { titleOf } from "@/lib/forums/thread";
import type { Id } from "@/lib/ids/id";
import { valueOf } from "@/lib/lists/page";
import { sendHints } from "@/lib/live/hints";
import { found, isRefusal, messageOf } from "@/lib/platform/errors";
import type { Job } from "@/lib/platform/jobs";
import { log } from "@/lib/platform/log";
import { db, transaction, type Transaction } from "@/lib/platform/postgres";
import { parse, parseJson } from "@/lib/platform/validation";
import { findPost } from "@/lib/posts/post";
import { getVersion } from "@/lib/posts/versions";
import { findObstacles } from "@/lib/publishing/obstacles";
import { queueList, type Review } from "@/lib/reviews/review";
import { classifierSecret, rules } from "@/lib/reviews/rules";
import { callHook, nextTry, type Hook } from "@/lib/webhooks/call";
import { decide, lockReview } from "./decide";
import { reasonSchema } from "./reason";

const QUESTIONS_AT_ONCE = 8;

const verdictSchema = z.discriminatedUnion("verdict", [
  z.object({ verdict: z.literal("approve") }),
  z.object({ verdict: z.literal("review"), reason: reasonSchema.optional() }),
  z.object({ verdict: z.literal("reject"), reason: reasonSchema }),
]);
type Verdict = z.output<typeof verdictSchema>;

/** Until it gives a verdict the post waits in the queue, where a moderator may decide instead. */
export const askClassifier: Job = {
  name: "ask_classifier",
  everyMs: 300,
  async run() {
    const { classifier: url } = await rules.read();
    const due = url ? await claim() : [];
    if (!url || due.length === 0) return;
    const hook = { url, secret: await classifierSecret() };
    await Promise.all(due.map((review) => classify(hook, review)));
  },
};

function claim(): Promise<Review[]> {
  const { id, dueAt, attempts } = reviews;
  const due = db()
    .select({ id })
    .from(reviews)
    .where(lte(dueAt, sql`now()`))
    .orderBy(dueAt)
    .limit(QUESTIONS_AT_ONCE)
    .for("no key update", { skipLocked: true });
  return db()
    .update(reviews)
    .set({ dueAt: nextTry(attempts), attempts: sql`${attempts} + 1` })
    .where(sql`${id} = any(array${due})`)
    .returning();
}

async function classify(hook: Hook, review: Review): Promise<void> {
  const warn = (problem: string): void =>
    log.warn(`The classifier did not settle review ${review.id}: ${problem}`);
  const answer = await callHook(hook, review.id, await questionAbout(review));
  if (answer.problem !== undefined) return warn(answer.problem);
  try {
    const verdict = parse(verdictSchema, parseJson(answer.text, "Its answer"));
    await transaction((tx) => follow(tx, review.id, verdict));
    await sendHints([{ list: queueList.id, changed: [review.id] }]);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    warn(messageOf(error));
  }
}

async function questionAbout({ postId, version, kind, createdAt }: Review): Promise<object> {
  const post = found(await findPost(postId), "post");
  const { body, media } = await getVersion(post, version);
  const data = {
    postId,
    version,
    isEdit: kind === "edit",
    author: valueOf((await presentAccounts(ANONYMOUS, [post.authorId]))[0]),
    title: (await titleOf(post)) ?? null,
    body,
    media: media.map(({ kind, alt }) => ({ kind, alt })),
  };
  return { type: "post.classify", timestamp: createdAt, data };
}

async function follow(tx: Transaction, id: Id, answer: Verdict): Promise<void> {
  const { post, review } = await lockReview(tx, id);
  if (review.outcome) return;
  if (answer.verdict === "reject")
    return decide(null, id, { outcome: "rejected", reason: answer.reason });

  const obstacles = await findObstacles(tx, [post]);
  const causes = review.causes.filter((cause) => cause !== "unclassified");
  const isClear = answer.verdict === "approve" && obstacles.size === 0;
  // Its approval does not overrule another rule.
  if (isClear && causes.length === 0) return decide(null, id, { outcome: "approved" });

  const said = answer.verdict === "review" && answer.reason ? [answer.reason] : [];
  await tx
    .update(reviews)
    .set({
      causes: isClear ? causes : [...causes, "classifier"],
      evidence: [...review.evidence, ...said],
      dueAt: null,
    })
    .where(eq(reviews.id, id));
}
