import { z } from "zod";
import { canModerate } from "@/lib/access/posts";
import { OF_THE_PLACE } from "@/lib/access/writing";
import type { Member } from "@/lib/accounts/viewer";
import { applyAction } from "@/lib/content/posts/apply-action";
import { findPostFor, lockPost, type Post } from "@/lib/content/posts/post";
import { getVersion, markEdit, showVersion } from "@/lib/content/posts/versions";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { transaction } from "@/lib/platform/postgres/database";
import { takeDown } from "@/lib/publishing/delete-post";
import { refuseIfObstructed } from "@/lib/publishing/obstacles";
import { closeReviews, getReview, type Review } from "@/lib/publishing/reviews/review";
import { carrySecondLook, settleReports } from "@/lib/publishing/reviews/second-look";
import { writeLog, type Actor } from "@/lib/site/audit-log/write-log";
import { reasonSchema } from "./reason";

export const decisionSchema = z.discriminatedUnion(
  "outcome",
  [
    z.strictObject({ outcome: z.literal("approved") }),
    z.strictObject({ outcome: z.literal("rejected"), reason: reasonSchema }),
  ],
  "must be approved or rejected",
);
export type Decision = z.output<typeof decisionSchema>;

/** A review is of one version, and is decided once. */
export async function decide(actor: Actor, id: Id, decision: Decision): Promise<void> {
  await transaction(async () => {
    const { post, review } = await lockReview(id);
    if (actor) await refuseUnlessModerated(actor, post.id);
    if (review.outcome === decision.outcome) return;
    if (review.outcome) throw alreadyClosed(review);

    const reason = decision.outcome === "rejected" ? decision.reason : undefined;
    if (reason !== undefined && review.kind === "second_look") return takeDown(actor, post, reason);
    await (reason === undefined ? approve(post, review) : reject(post, review, reason));
    await closeReviews([post.id], decision.outcome, [review.kind]);
    await writeLog(actor, {
      action: reason === undefined ? "approve" : "reject",
      postId: post.id,
      accountId: post.authorId,
      details: { version: String(review.version), review: review.kind, reason },
    });
  });
}

/** To a forum's moderator, a review from elsewhere does not exist. */
async function refuseUnlessModerated(moderator: Member, id: Id): Promise<void> {
  const post = await findPostFor(moderator, id);
  found(post && canModerate(moderator, post) ? post : undefined, "review");
}

export async function lockReview(id: Id): Promise<{ post: Post; review: Review }> {
  const post = found(await lockPost((await getReview(id)).postId), "post");
  return { post, review: await getReview(id) };
}

function alreadyClosed({ outcome, version }: Review): Refusal {
  const message =
    outcome === "lapsed"
      ? `Version ${version} is no longer in review: the post has been edited, withdrawn or removed.`
      : `Version ${version} has been ${outcome} already.`;
  return new Refusal("conflict", message, { detail: "review_closed" });
}

async function approve(post: Post, { kind, version }: Review): Promise<void> {
  if (kind === "second_look") return settleReports([post.id]);
  await refuseIfObstructed(post, OF_THE_PLACE);
  if (kind === "post") {
    await applyAction([post], "approve", { reason: null });
    return;
  }
  await markEdit(post.id, { reason: null });
  await carrySecondLook(await showVersion(post, await getVersion(post, version)));
}

async function reject(post: Post, { kind }: Review, reason: string): Promise<void> {
  if (kind === "post") await applyAction([post], "reject", { reason });
  else await markEdit(post.id, { editStatus: "rejected", reason });
}
