import type { z } from "zod";
import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { holdForum } from "@/lib/forums/forum";
import { placesOfThread } from "@/lib/forums/lists";
import { insertThreads, threadOpenedBy, titleSchema } from "@/lib/forums/thread";
import type { Id } from "@/lib/ids/id";
import { transaction } from "@/lib/platform/postgres";
import { addPosts } from "@/lib/posts/add-posts";
import { prepareOwnPost, reviewIfHeld, writingSchema } from "./writing";

export const createThreadSchema = writingSchema.extend({ title: titleSchema });

export async function createThread(
  author: Member,
  slug: string,
  input: z.output<typeof createThreadSchema>,
): Promise<Id> {
  const { post, findings } = await prepareOwnPost(author, input, { thread: "new" });
  await transaction(async (tx) => {
    await holdActive(tx, author);
    const thread = threadOpenedBy(post, (await holdForum(tx, slug)).id, input.title);
    await insertThreads(tx, [thread]);
    await addPosts(tx, [post], placesOfThread(thread));
    await reviewIfHeld(tx, post, findings);
  });
  return post.id;
}
