import { eq } from "drizzle-orm";
import { z } from "zod";
import { posts, type StoredPoll } from "@/db/schema/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { reviseThread, titleOf, titleSchema } from "@/lib/content/forums/thread";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-for-site";
import { chosenMediaSchema, findOwnMedia } from "@/lib/content/media/attach";
import { hasVotes } from "@/lib/content/polls/ballots";
import { findPoll, newPollSchema } from "@/lib/content/polls/poll";
import { isApproved } from "@/lib/content/posts/lifecycle";
import type { Post } from "@/lib/content/posts/post";
import {
  addVersion,
  getVersion,
  markEdit,
  showVersion,
  type Version,
} from "@/lib/content/posts/versions";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { closeReviews, openReview, type Findings } from "@/lib/publishing/reviews/review";
import { screen } from "@/lib/publishing/reviews/screen";
import { carrySecondLook } from "@/lib/publishing/reviews/second-look";
import { refuseIfObstructed } from "./obstacles";
import { lockOwnPost } from "./own-post";
import { bodySchema, refuseIfEmpty, reviewIfHeld } from "./writing";

export const editPostSchema = z.strictObject({
  body: bodySchema,
  media: chosenMediaSchema.optional().describe("Without it, the post keeps what it has."),
  title: titleSchema
    .optional()
    .describe("For a thread that has not been submitted, or was rejected."),
  poll: newPollSchema
    .nullable()
    .optional()
    .describe(
      "Null removes the poll for good. Another is only for a post without votes that is a draft or was rejected.",
    ),
});

export async function editPost(
  viewer: Member,
  id: Id,
  { body, media: chosen, title, poll }: z.output<typeof editPostSchema>,
): Promise<void> {
  const rendered = await renderWithoutBlocking(body, viewer.id);
  await transaction(async () => {
    const post = await lockOwnPost(viewer, id, "edit");
    authorize(post.repostOf === null, "A repost has no text to edit.");
    const media = chosen ? await findOwnMedia(viewer, chosen) : (await getVersion(post)).media;
    refuseIfEmpty({ body, media });
    if (title !== undefined) await retitle(post, title);
    if (poll !== undefined) await replacePoll(post, poll);

    const version = await addVersion(post, { ...rendered, body, media });
    if (post.status === "in_review") await replaceInReview(viewer, post, version);
    else if (isApproved(post)) await reviseApproved(viewer, post, version);
    else await showVersion(post, version);
  });
}

async function retitle(post: Post, title: string): Promise<void> {
  if (post.id !== post.threadId || !["draft", "rejected"].includes(post.status)) {
    throw new Refusal(
      "invalid_request",
      "title: is only for a thread that is a draft or was rejected",
    );
  }
  await reviseThread(post.id, { title });
}

/** Once a poll may have votes, its options never change. */
export async function replacePoll(post: Post, poll: StoredPoll | null): Promise<void> {
  if (poll && (!["draft", "rejected"].includes(post.status) || (await hasVotes(post.id))))
    throw new Refusal(
      "invalid_request",
      "poll: can only be removed, once it is submitted or has votes",
    );
  await tx().update(posts).set({ poll }).where(eq(posts.id, post.id));
}

const STILL_HELD: Findings = { causes: ["resubmitted"], evidence: [] };

/** The post gets a new review, so that a decision on the old words cannot approve the new words. */
async function replaceInReview(author: Member, post: Post, version: Version): Promise<void> {
  const wasTurnedDown = post.reason !== null;
  const [title, poll] = [await titleOf(post), await findPoll(post.id)];
  const findings = await screen(author, { ...version, title, poll, wasTurnedDown });
  const shown = await showVersion(post, version);
  await closeReviews([post.id], "lapsed", ["post"]);
  await reviewIfHeld(shown, findings ?? STILL_HELD);
}

async function reviseApproved(author: Member, post: Post, version: Version): Promise<void> {
  await refuseIfObstructed(post, ["thread_gone"]);
  // Or the author could put back what a moderator has removed.
  const wasTurnedDown = post.reason !== null || (await getVersion(post)).staffReason !== null;
  const findings = await screen(author, { ...version, wasTurnedDown });
  if (findings) await markEdit(post.id, { editStatus: "in_review" });
  else await carrySecondLook(await showVersion(post, version));

  await closeReviews([post.id], "lapsed", ["edit"]);
  const about = { postId: post.id, version: version.number, kind: "edit" } as const;
  if (findings) await openReview(about, findings);
}
