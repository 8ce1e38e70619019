import { z } from "zod";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { reviseThread, titleOf, titleSchema } from "@/lib/content/forums/thread";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-task";
import { chosenMediaSchema, findOwnMedia } from "@/lib/content/media/attach";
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
import { transaction } from "@/lib/platform/postgres/database";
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
});

export async function editPost(
  viewer: Member,
  id: Id,
  { body, media: chosen, title }: z.output<typeof editPostSchema>,
): Promise<void> {
  const rendered = await renderWithoutBlocking(body, viewer.id);
  await transaction(async () => {
    const post = await lockOwnPost(viewer, id, "edit");
    authorize(post.repostOf === null, "A repost has no text to edit.");
    const media = chosen ? await findOwnMedia(viewer, chosen) : (await getVersion(post)).media;
    refuseIfEmpty({ body, media });
    if (title !== undefined) await retitle(post, title);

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

const STILL_HELD: Findings = { causes: ["resubmitted"], evidence: [] };

/** The post gets a new review, so that a decision on the old words cannot approve the new words. */
async function replaceInReview(author: Member, post: Post, version: Version): Promise<void> {
  const wasTurnedDown = post.reason !== null;
  const findings = await screen(author, { ...version, title: await titleOf(post), wasTurnedDown });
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
