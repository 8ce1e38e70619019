import { z } from "zod";
import type { Member } from "@/lib/accounts/viewer";
import { refuseIfBlocked } from "@/lib/follows/shuns";
import { idSchema, type Id } from "@/lib/ids/id";
import { sizesOf } from "@/lib/lists/peek";
import { Refusal } from "@/lib/platform/errors";
import { MAX_COMMENT_DEPTH } from "@/lib/platform/limits";
import { transaction } from "@/lib/platform/postgres";
import { timeSchema } from "@/lib/platform/validation";
import { addPosts, bodySchema, preparePost } from "./add-posts";
import { threadList } from "./lists";
import { placeSchema } from "./place";
import { findPost, type Post } from "./post";
import { postToAnswer } from "./post-to-answer";

export const createPostSchema = z
  .strictObject({
    body: bodySchema,
    threadId: idSchema.nullish().describe("Makes it a reply in this thread."),
    parentId: idSchema.nullish().describe("Makes it a comment on this post or comment."),
    quoteId: idSchema.nullish().describe("Shows this post below it."),
    place: placeSchema.nullish().describe("For a profile post. It is rounded to about 1 km."),
    publishAt: timeSchema.nullish().describe("A future time schedules it. A past one means now."),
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
  { body, threadId, parentId, quoteId, place, publishAt }: z.output<typeof createPostSchema>,
): Promise<Id> {
  const post = preparePost({
    authorId: author.id,
    body,
    thread: threadId ? await repliableThread(threadId) : undefined,
    parent: parentId ? await commentablePost(author, parentId) : undefined,
    place,
    publishedAt: new Date(Math.max(publishAt?.getTime() ?? 0, Date.now())),
  });
  if (quoteId) post.quoteOf = (await postToAnswer(author, quoteId, "quoteId")).id;
  await transaction((tx) => addPosts(tx, [post]));
  return post.id;
}

async function repliableThread(id: Id): Promise<{ id: Id }> {
  const [size] = await sizesOf([threadList(id)]);
  if (!size) throw new Refusal("not_found", "threadId: no such thread");
  return { id };
}

async function commentablePost(author: Member, id: Id): Promise<Post> {
  const post = await postToAnswer(author, id, "parentId");
  const root = post.ancestors[0] && (await findPost(post.ancestors[0]));
  if (root) await refuseIfBlocked(author, root.authorId);
  if (post.ancestors.length >= MAX_COMMENT_DEPTH) {
    const problem = `comments nest at most ${MAX_COMMENT_DEPTH} deep`;
    throw new Refusal("invalid_request", `parentId: ${problem}`);
  }
  return post;
}
