import type { z } from "zod";
import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { entriesOfThread } from "@/lib/content/forums/entries";
import { holdForum } from "@/lib/content/forums/forum";
import { insertThreads, threadOpenedBy, titleSchema } from "@/lib/content/forums/thread";
import { addPosts } from "@/lib/content/posts/add-posts";
import type { Id } from "@/lib/platform/ids/id";
import { transaction } from "@/lib/platform/postgres/database";
import { prepareOwnPost, reviewIfHeld, writingSchema, type Screened } from "./writing";

export const createThreadSchema = writingSchema.extend({ title: titleSchema });

export type NewThread = Screened & { title: string };

export async function prepareThread(
  author: Member,
  input: z.output<typeof createThreadSchema>,
): Promise<NewThread> {
  return { ...(await prepareOwnPost(author, input, { thread: "new" })), title: input.title };
}

export async function createThread(
  author: Member,
  slug: string,
  { post, findings, title }: NewThread,
): Promise<Id> {
  await transaction(async () => {
    await holdActive(author);
    const thread = threadOpenedBy(post, await holdForum(author, slug), title);
    await insertThreads([thread]);
    await addPosts([post], entriesOfThread(thread));
    await reviewIfHeld(post, findings);
  });
  return post.id;
}
