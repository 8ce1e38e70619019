// What a member sends to write a post, to start a thread or to edit either.
import { z } from "zod";
import { isPublished } from "@/lib/access/status";
import type { Member } from "@/lib/accounts/viewer";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-for-site";
import { chosenMediaSchema, findOwnMedia } from "@/lib/content/media/attach";
import { newPollSchema, refuseIfClosedAt } from "@/lib/content/polls/poll";
import { preparePost, type NewPost, type Writing } from "@/lib/content/posts/add-posts";
import { statusAfter } from "@/lib/content/posts/lifecycle";
import { Refusal } from "@/lib/platform/errors";
import { MAX_POST_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo, timeSchema } from "@/lib/platform/validation";
import { openReview, type Findings } from "@/lib/publishing/reviews/review";
import { screen } from "@/lib/publishing/reviews/screen";

export const bodySchema = textUpTo(MAX_POST_CHARACTERS).describe(
  "Markdown. It may be empty only in a post that has media.",
);

export const publishAtSchema = timeSchema
  .nullish()
  .describe("A future time schedules it. A past one means now.");

export const writingSchema = z.strictObject({
  body: bodySchema,
  media: chosenMediaSchema.nullish(),
  poll: newPollSchema.nullish(),
  publishAt: publishAtSchema,
  draft: z.boolean().nullish().describe("Keeps it from everyone else until it is submitted."),
});

export function refuseIfEmpty({ body, media }: { body: string; media: unknown[] }): void {
  if (body.trim() === "" && media.length === 0) {
    throw new Refusal("invalid_request", "body: must not be empty");
  }
}

export const notBeforeNow = (time: Date | null | undefined): Date =>
  new Date(Math.max(time?.getTime() ?? 0, Date.now()));

export interface Screened {
  post: NewPost;
  findings?: Findings;
}

/** Makes a member's post without storing it, in the status that they and the rules choose. */
export async function prepareOwnPost(
  author: Member,
  input: z.output<typeof writingSchema> & { title?: string },
  where: Pick<Writing, "thread" | "parent" | "location" | "audience">,
): Promise<Screened> {
  const { body, publishAt, title } = input;
  if (input.draft && publishAt) {
    throw new Refusal("invalid_request", "publishAt: is given when a draft is submitted");
  }
  const media = await findOwnMedia(author, input.media ?? []);
  refuseIfEmpty({ body, media });

  const writing = {
    ...where,
    authorId: author.id,
    body,
    rendered: await renderWithoutBlocking(body, author.id),
    media,
    publishedAt: notBeforeNow(publishAt),
  };
  const poll = input.poll ?? undefined;
  refuseIfClosedAt(poll, writing.publishedAt);
  const draft: NewPost = { ...preparePost(writing), poll, status: "draft", wasPublic: false };
  if (input.draft) return { post: draft };

  const findings = await screen(author, { ...draft, title });
  const status = statusAfter(findings ? "hold" : "publish", draft);
  return { post: { ...draft, status, wasPublic: isPublished({ status }) }, findings };
}

export async function reviewIfHeld(
  { id, version }: Pick<NewPost, "id" | "version">,
  findings: Findings | undefined,
): Promise<void> {
  if (findings) await openReview({ postId: id, version, kind: "post" }, findings);
}
