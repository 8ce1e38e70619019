// The answer to a send was lost, and its author has changed the post and sent it again.
import { and, eq, ne, or } from "drizzle-orm";
import type { z } from "zod";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { isRemoved } from "@/lib/access/status";
import { keyIsUsed, type Earlier } from "@/lib/accounts/idempotency";
import type { Member } from "@/lib/accounts/viewer";
import type { Writing } from "@/lib/content/posts/add-posts";
import { getPost } from "@/lib/content/posts/get-post";
import { findPost } from "@/lib/content/posts/post";
import type { PostAnswer } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { deletePost } from "./delete-post";
import { editPost } from "./edit-post";
import type { writingSchema } from "./writing";

/**
 * New words are an edit. Any other change, such as of the title or the time, deletes the post, so that it can be
 * written anew. A post that has been answered is never deleted: only its words change.
 */
export async function correctPost(
  author: Member,
  { body, media, audience }: z.output<typeof writingSchema> & Pick<Writing, "audience">,
  { answer, isOnlyReworded }: Earlier,
): Promise<PostAnswer | undefined> {
  const id = (answer as Partial<PostAnswer>).post?.id;
  if (!id) throw keyIsUsed();
  const post = await findPost(id);
  if (!post || isRemoved(post.status)) return undefined;
  if (!isOnlyReworded && !(await isAnswered(id)))
    return deletePost(author, id).then(() => undefined);
  // Words that are now meant for followers must not go into a post that anyone reads.
  if (audience === "followers" && !post.followersOf) throw keyIsUsed();
  await editPost(author, id, { body, media: media ?? [] });
  return { post: await getPost(author, id) };
}

async function isAnswered(id: Id): Promise<boolean> {
  const isBelow = or(eq(posts.threadId, id), eq(posts.parentId, id));
  return (await db().$count(posts, and(isBelow, ne(posts.id, id), isPublishedSql()))) > 0;
}
