import type { z } from "zod";
import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { idSchema, type Id } from "@/lib/ids/id";
import { transaction } from "@/lib/platform/postgres";
import { addPosts } from "@/lib/posts/add-posts";
import { placeSchema } from "@/lib/posts/place";
import { postToAnswer } from "@/lib/posts/post-to-answer";
import { commentablePost, repliableThread } from "./destination";
import { prepareOwnPost, reviewIfHeld, writingSchema } from "./writing";

export const createPostSchema = writingSchema
  .extend({
    threadId: idSchema.nullish().describe("Makes it a reply in this thread."),
    parentId: idSchema.nullish().describe("Makes it a comment on this post or comment."),
    quoteId: idSchema.nullish().describe("Shows this post below it."),
    place: placeSchema.nullish().describe("For a profile post. It is rounded to about 1 km."),
  })
  .refine((input) => !(input.threadId && input.parentId), {
    path: ["parentId"],
    message: "cannot be used with threadId",
  })
  .refine((input) => !(input.place && (input.threadId ?? input.parentId)), {
    path: ["place"],
    message: "is only for a profile post",
  });

export async function createPost(
  author: Member,
  { threadId, parentId, quoteId, place, ...writing }: z.output<typeof createPostSchema>,
): Promise<Id> {
  const { post, findings } = await prepareOwnPost(author, writing, {
    thread: threadId ? await repliableThread(author, threadId) : undefined,
    parent: parentId ? await commentablePost(author, parentId) : undefined,
    place,
  });
  if (quoteId) post.quoteOf = (await postToAnswer(author, quoteId, "quoteId")).id;
  await transaction(async (tx) => {
    await holdActive(tx, author);
    await addPosts(tx, [post]);
    await reviewIfHeld(tx, post, findings);
  });
  return post.id;
}
