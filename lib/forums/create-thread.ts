import { z } from "zod";
import { threads } from "@/db/schema/forums";
import type { Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import { MAX_TITLE_CHARACTERS } from "@/lib/platform/limits";
import { transaction, type Transaction } from "@/lib/platform/postgres";
import { filledTextUpTo } from "@/lib/platform/validation";
import { addPosts, bodySchema, preparePost } from "@/lib/posts/add-posts";
import type { Post } from "@/lib/posts/post";
import { getForum } from "./forum";
import { placesOfThread, type Thread } from "./lists";

export const titleSchema = filledTextUpTo(MAX_TITLE_CHARACTERS);

export const createThreadSchema = z.strictObject({ title: titleSchema, body: bodySchema });

export async function createThread(
  author: Member,
  slug: string,
  { title, body }: z.output<typeof createThreadSchema>,
): Promise<Id> {
  const forum = await getForum(slug);
  const opening = preparePost({
    authorId: author.id,
    body,
    thread: "new",
    publishedAt: new Date(),
  });
  const thread = threadOpenedBy(opening, forum.id, title);

  await transaction(async (tx) => {
    await insertThreads(tx, [thread]);
    await addPosts(tx, [opening], placesOfThread(thread));
  });
  return thread.id;
}

/** The caller adds their opening posts and their places in the same transaction. */
export async function insertThreads(tx: Transaction, newThreads: Thread[]): Promise<void> {
  if (newThreads.length > 0) await tx.insert(threads).values(newThreads);
}

export function threadOpenedBy(opening: Post, forumId: Id, title: string): Thread {
  const { id, authorId, publishedAt, status } = opening;
  const lastPostAt = status === "published" ? publishedAt : null;
  return { id, forumId, authorId, title, publishedAt, lastPostAt };
}
