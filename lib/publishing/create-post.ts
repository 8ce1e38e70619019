import { z } from "zod";
import { answerOfRepeat, type IdempotentRequest } from "@/lib/accounts/idempotency";
import type { Member } from "@/lib/accounts/viewer";
import { locationSchema } from "@/lib/content/posts/location";
import { postToShare } from "@/lib/content/posts/post-to-answer";
import type { PostAnswer } from "@/lib/content/posts/view";
import { idSchema } from "@/lib/platform/ids/id";
import { refuseIfOff } from "@/lib/site/switched-off";
import { commitPost } from "./commit-post";
import { commentablePost, repliableThread } from "./destination";
import { prepareOwnPost, writingSchema } from "./writing";

export const createPostSchema = writingSchema
  .extend({
    threadId: idSchema.nullish().describe("Makes it a reply in this thread."),
    parentId: idSchema.nullish().describe("Makes it a comment on this post or comment."),
    quoteId: idSchema.nullish().describe("Shows this post below it."),
    audience: z
      .enum(["public", "followers"], "must be public or followers")
      .nullish()
      .describe("For a profile post. A comment has the audience of the post that it is on."),
    place: locationSchema.nullish().describe("For a profile post. It is rounded to about 1 km."),
  })
  .refine((input) => !(input.threadId && input.parentId), {
    path: ["parentId"],
    message: "cannot be used with threadId",
  })
  .refine((input) => !(input.place && (input.threadId ?? input.parentId)), {
    path: ["place"],
    message: "is only for a profile post",
  })
  .refine((input) => !(input.audience === "followers" && (input.threadId ?? input.parentId)), {
    path: ["audience"],
    message: "is only for a profile post",
  });

type Input = z.output<typeof createPostSchema>;

export function createPost(
  author: Member,
  input: Input,
  idempotency?: IdempotentRequest,
): Promise<PostAnswer> {
  return write(author, input, idempotency).catch((error: unknown) =>
    answerOfRepeat(idempotency, error),
  );
}

async function write(
  author: Member,
  { threadId, parentId, quoteId, place, audience, ...writing }: Input,
  idempotency: IdempotentRequest | undefined,
): Promise<PostAnswer> {
  if (!parentId) await refuseIfOff(threadId ? "forum" : "timeline");
  if (place) await refuseIfOff("nearby");
  const { post, findings } = await prepareOwnPost(author, writing, {
    thread: threadId ? await repliableThread(author, threadId) : undefined,
    parent: parentId ? await commentablePost(author, parentId) : undefined,
    location: place,
    audience,
  });
  if (quoteId) post.quoteOf = (await postToShare(author, quoteId, "quoteId")).id;
  return commitPost({ author, post, findings, idempotency });
}
