// Posts that are sent at the same moment share one transaction. Replies to one thread would otherwise
// queue for its list, each holding the lock until it is on disk.
import { keepAnswers, type IdempotentRequest } from "@/lib/accounts/idempotency";
import { holdStandings } from "@/lib/accounts/standing";
import { refuseUnlessActive, type Member } from "@/lib/accounts/viewer";
import { holdThreadsOf } from "@/lib/content/forums/hold-threads";
import { addPosts, type NewPost } from "@/lib/content/posts/add-posts";
import { costOf } from "@/lib/content/posts/batches";
import { presentNewPosts } from "@/lib/content/posts/present-posts";
import type { PostAnswer } from "@/lib/content/posts/view";
import { chunksByWeight } from "@/lib/platform/collections";
import {
  isDatabaseOutage,
  isMissingReference,
  isRefusal,
  isUniqueViolation,
  Refusal,
} from "@/lib/platform/errors";
import { ENTRIES_PER_BATCH } from "@/lib/platform/limits";
import { batched } from "@/lib/platform/postgres/batched";
import { transaction } from "@/lib/platform/postgres/database";
import { log } from "@/lib/platform/process/log";
import type { Findings } from "@/lib/publishing/reviews/review";
import { confirmDestinations } from "./destination";
import { reviewIfHeld } from "./writing";

interface Sent {
  author: Member;
  post: NewPost;
  findings: Findings | undefined;
  idempotency: IdempotentRequest | undefined;
}

type Outcome = PromiseSettledResult<PostAnswer>;

/** A transaction costs several times what one more post in it does. Nobody notices a wait this short. */
const COMMIT_SPACING_MS = 25;

/** Opening a review is a second change to lists, which beside other posts' locks could deadlock. */
export async function commitPost(sent: Sent): Promise<PostAnswer> {
  if (sent.findings) return commitAlone(sent);
  const outcome = await commitWithOthers(sent);
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

const commitAlone = async (sent: Sent): Promise<PostAnswer> =>
  (await commit([sent]))[0] as PostAnswer;

const commitWithOthers = batched(
  "posts",
  async (waiting: Sent[]) => {
    const outcomes: Outcome[] = [];
    for (const batch of chunksByWeight(waiting, ENTRIES_PER_BATCH, ({ post }) => costOf(post))) {
      outcomes.push(...(await commitBatch(batch)));
    }
    return outcomes;
  },
  { spacingMs: COMMIT_SPACING_MS },
);

/** One post that is refused must not fail the rest. */
async function commitBatch(batch: Sent[]): Promise<Outcome[]> {
  try {
    return (await commit(batch)).map((value) => ({ status: "fulfilled", value }));
  } catch (reason) {
    // In an outage each post would only wait to fail again.
    if (batch.length === 1 || isDatabaseOutage(reason))
      return batch.map(() => ({ status: "rejected", reason }));
    // A refusal is meant for one of the authors, and a key that is taken means that one post is a repeat.
    if (!isRefusal(reason) && !isUniqueViolation(reason))
      log.warn({ err: reason }, `A batch of ${batch.length} posts failed, so each is tried alone`);
    return Promise.allSettled(batch.map(commitAlone));
  }
}

function commit(batch: Sent[]): Promise<PostAnswer[]> {
  return transaction(async () => {
    const authorIds = batch.map(({ author }) => author.id);
    const posts = batch.map(({ post }) => post);
    (await holdStandings(authorIds)).forEach(refuseUnlessActive);
    const threadOf = await holdThreadsOf(posts);
    await addPosts(posts).catch(refuseIfMerged);
    await confirmDestinations(posts, threadOf);
    for (const { post, findings } of batch) await reviewIfHeld(post, findings);

    const answers = (await presentNewPosts(batch)).map((post) => ({ post }));
    await keepAnswers(
      batch.flatMap(({ idempotency }, at) =>
        idempotency ? { ...idempotency, answer: answers[at] } : [],
      ),
    );
    return answers;
  });
}

/** A merge deletes a thread, and may do so after a reply to it was prepared. */
function refuseIfMerged(error: unknown): never {
  throw isMissingReference(error) ? new Refusal("not_found", "threadId: no such thread") : error;
}
