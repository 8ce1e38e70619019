import { eq } from "drizzle-orm";
import { z } from "zod";
import { reviews } from "@/db/schema/moderation";
import { presentAccounts } from "@/lib/accounts/present-accounts";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { titleOf } from "@/lib/content/forums/thread";
import { findPoll } from "@/lib/content/polls/poll";
import { findPost } from "@/lib/content/posts/post";
import { getVersion } from "@/lib/content/posts/versions";
import { sendHints } from "@/lib/delivery/live/hints";
import { valueOf } from "@/lib/lists/page";
import { found, isRefusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import type { SlowJob } from "@/lib/platform/jobs/slow-job";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { processState } from "@/lib/platform/process/runtime";
import { reportFailure, reportSuccess, type Service } from "@/lib/platform/services/reports";
import { parse } from "@/lib/platform/validation";
import { findObstacles } from "@/lib/publishing/obstacles";
import {
  ASK_CLASSIFIER,
  isUnclassified,
  queueList,
  type Review,
} from "@/lib/publishing/reviews/review";
import { classifierSecret, rules } from "@/lib/publishing/reviews/rules";
import { callHook } from "@/lib/site/webhooks/call";
import { decide, lockReview } from "./decide";
import { reasonSchema } from "./reason";

const CLASSIFIER: Service = { kind: "classifier" };

/** The classifier at this address is overloaded, and this process does not ask it until then. */
const pause = processState("classifier.pause", () => ({ url: "", until: 0 }));

const verdictSchema = z.discriminatedUnion("verdict", [
  z.object({ verdict: z.literal("approve") }),
  z.object({ verdict: z.literal("review"), reason: reasonSchema.optional() }),
  z.object({ verdict: z.literal("reject"), reason: reasonSchema }),
]);
type Verdict = z.output<typeof verdictSchema>;

/** Until the classifier gives a verdict the post waits in the queue, where a moderator may decide instead. */
export const askClassifier: SlowJob = {
  ...ASK_CLASSIFIER,
  atOnce: 8,
  async pausedLanes() {
    const { classifier: url } = await rules.read();
    const isPaused = !url || (pause().url === url && pause().until > Date.now());
    return isPaused ? [ASK_CLASSIFIER.name] : [];
  },
  async run(id) {
    const [review] = await db().select().from(reviews).where(eq(reviews.id, id));
    if (!review || review.outcome || !isUnclassified(review)) return "done";
    const { classifier: url } = await rules.read();
    return url ? classify(url, review) : "failed";
  },
};

async function classify(url: string, review: Review): Promise<"done" | "failed"> {
  const hook = { url, secret: await classifierSecret() };
  const answer = await callHook(hook, review.id, await questionAbout(review));
  if (answer.problem !== undefined) {
    const { problem, pauseSeconds } = answer;
    if (pauseSeconds) Object.assign(pause(), { url, until: Date.now() + 1000 * pauseSeconds });
    reportFailure(CLASSIFIER, problem);
    return "failed";
  }
  const verdict = readVerdict(answer.text);
  if (!verdict) return "failed";
  reportSuccess(CLASSIFIER);
  await transaction(() => follow(review.id, verdict));
  await sendHints([{ list: queueList.id, changed: [review.id] }]);
  return "done";
}

/** The report of a wrong answer does not quote it, since it may repeat a member's post. */
function readVerdict(text: string): Verdict | undefined {
  try {
    return parse(verdictSchema, JSON.parse(text));
  } catch (error) {
    const problem = isRefusal(error) ? `is not a verdict (${error.message})` : "is not JSON";
    reportFailure(CLASSIFIER, `Its answer ${problem}.`);
    return undefined;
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
    pollOptions: (await findPoll(postId))?.options,
  };
  return { type: "post.classify", timestamp: createdAt, data };
}

async function follow(id: Id, answer: Verdict): Promise<void> {
  const { post, review } = await lockReview(id);
  if (review.outcome) return;
  if (answer.verdict === "reject")
    return decide(null, id, { outcome: "rejected", reason: answer.reason });

  const obstacles = await findObstacles([post]);
  const causes = review.causes.filter((cause) => cause !== "unclassified");
  const isClear = answer.verdict === "approve" && obstacles.size === 0;
  // The classifier's approval does not overrule another rule.
  if (isClear && causes.length === 0) return decide(null, id, { outcome: "approved" });

  const said = answer.verdict === "review" && answer.reason ? [answer.reason] : [];
  await tx()
    .update(reviews)
    .set({
      causes: isClear ? causes : [...causes, "classifier"],
      evidence: [...review.evidence, ...said],
    })
    .where(eq(reviews.id, id));
}
