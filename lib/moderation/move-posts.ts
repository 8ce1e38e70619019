import { eq } from "drizzle-orm";
import { z } from "zod";
import { forums, threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { canSee } from "@/lib/access/posts";
import { isPublished, wasEverPublic } from "@/lib/access/status";
import type { Member } from "@/lib/accounts/viewer";
import { noteAudienceChange } from "@/lib/content/forums/closed-forums";
import { audienceOf, entriesOfThread, type Thread } from "@/lib/content/forums/entries";
import { holdForum, slugSchema } from "@/lib/content/forums/forum";
import { getModeratedThread } from "@/lib/content/forums/present-threads";
import { insertThreads, threadOpenedBy, titleSchema } from "@/lib/content/forums/thread";
import { keyOfPost, entriesOf } from "@/lib/content/posts/entries";
import { findPostFor, idsOf, lockPostsWhere, type Post } from "@/lib/content/posts/post";
import { replaceEntries, type Changes } from "@/lib/lists/change-lists";
import { found, Refusal } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { MAX_MOVED_POSTS } from "@/lib/platform/limits";
import { isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";
import { repliableThread } from "@/lib/publishing/destination";
import { writeLog } from "@/lib/site/audit-log/write-log";

export const moveSchema = z
  .strictObject({
    ids: z
      .array(idSchema)
      .min(1, "must name a post")
      .max(MAX_MOVED_POSTS, `must be at most ${MAX_MOVED_POSTS} posts`),
    threadId: idSchema.optional().describe("The thread to move them to."),
    newThread: z
      .strictObject({ forum: slugSchema, title: titleSchema })
      .optional()
      .describe("Or a new one, which the earliest of them opens."),
  })
  .refine(({ threadId, newThread }) => !threadId !== !newThread, {
    path: ["threadId"],
    message: "give either threadId or newThread",
  });

/** The posts keep their ids, dates and comments. Gives the thread that they are in now. */
export function movePosts(
  moderator: Member,
  { ids, threadId, newThread }: z.output<typeof moveSchema>,
): Promise<Id> {
  return transaction(async () => {
    const replies = await lockReplies(moderator, ids);
    const opened = newThread && (await openThread(moderator, replies, newThread));
    const { id: to } = opened ?? (await moderatedDestination(moderator, found(threadId, "thread")));
    const moving = replies.filter((post) => post.threadId !== to);
    if (moving.length === 0) return to;

    const from = await shiftPosts(moving, to, { add: opened && entriesOfThread(opened) });
    const details = { from: from.join(", "), to, posts: idsOf(moving).join(", ") };
    await writeLog(moderator, { action: "move_posts", postId: moving[0]?.id, details });
    return to;
  });
}

/** Puts locked posts in another thread, and changes `others` in the same step. Gives the threads that they have left. */
export async function shiftPosts(moving: Post[], to: Id, others: Changes = {}): Promise<Id[]> {
  await tx()
    .update(posts)
    .set({ threadId: to })
    .where(isAnyOf(posts.id, idsOf(moving), "bigint"));
  await relistIfNeeded(moving, to);
  await replaceEntries(
    [...moving.flatMap(entriesOf), ...(others.remove ?? [])],
    [...moving.flatMap((post) => entriesOf({ ...post, threadId: to })), ...(others.add ?? [])],
  );

  const from = [...new Set(moving.flatMap((post) => post.threadId ?? []))];
  await emit("post.moved", idsOf(moving.filter(wasEverPublic)));
  await emit("thread.changed", [...from, to]);
  return from;
}

async function moderatedDestination(moderator: Member, id: Id): Promise<{ id: Id }> {
  await repliableThread(moderator, id);
  return getModeratedThread(moderator, id);
}

/** Call it when posts have moved to a thread. If that has another audience, a job relists them and their comments. */
async function relistIfNeeded(moved: Post[], thread: Id): Promise<void> {
  const [forum] = await tx()
    .select({ id: forums.id, isClosed: forums.isClosed })
    .from(threads)
    .innerJoin(forums, eq(forums.id, threads.forumId))
    .where(eq(threads.id, thread));
  if (forum && moved.some(({ closedIn }) => closedIn !== audienceOf(forum)))
    await noteAudienceChange([forum.id], [thread]);
}

async function lockReplies(moderator: Member, ids: Id[]): Promise<Post[]> {
  const locked = await lockPostsWhere(isAnyOf(posts.id, ids, "bigint"));
  for (const id of ids) {
    const post = await findPostFor(moderator, id);
    if (!post || !canSee(moderator, post) || !isPublished(post))
      throw new Refusal("not_found", `ids: no such post: ${id}`);
    if (post.threadId === null || post.threadId === id) {
      throw new Refusal("invalid_request", `ids: ${id} is not a reply in a thread`);
    }
  }
  for (const thread of new Set(locked.flatMap(({ threadId }) => threadId ?? [])))
    await getModeratedThread(moderator, thread);
  return locked;
}

async function openThread(
  moderator: Member,
  replies: Post[],
  { forum, title }: { forum: string; title: string },
): Promise<Thread> {
  const earliest = replies.reduce((a, b) => (keyOfPost(a) < keyOfPost(b) ? a : b));
  const thread = threadOpenedBy(earliest, await holdForum(moderator, forum), title);
  await insertThreads([thread]);
  return thread;
}
