// Whether the place that a post is for can take it.
import { eq, sql } from "drizzle-orm";
import { forums, threads } from "@/db/schema/forums";
import { isStaff } from "@/lib/accounts/roles";
import type { Member } from "@/lib/accounts/viewer";
import { refuseIfBlocked } from "@/lib/follows/shuns";
import type { Id } from "@/lib/ids/id";
import { sizeColumn } from "@/lib/lists/peek";
import { Refusal } from "@/lib/platform/errors";
import { MAX_COMMENT_DEPTH } from "@/lib/platform/limits";
import { prepared } from "@/lib/platform/prepared";
import { threadList } from "@/lib/posts/lists";
import { findPost, type Post } from "@/lib/posts/post";
import { postToAnswer } from "@/lib/posts/post-to-answer";

const selectThread = prepared("thread_to_reply_in", (db) =>
  db
    .select({
      isLocked: threads.isLocked,
      forumDeletedAt: forums.deletedAt,
      size: sizeColumn(sql`${sql.placeholder("list")}`),
    })
    .from(threads)
    .innerJoin(forums, eq(forums.id, threads.forumId))
    .where(eq(threads.id, sql.placeholder("id"))),
);

const findThread = async (
  id: Id,
): Promise<Awaited<ReturnType<typeof selectThread>>[0] | undefined> =>
  (await selectThread({ id, list: threadList(id).id }))[0];

function refuseIfLocked(author: Member, thread: { isLocked: boolean } | undefined): void {
  if (!thread?.isLocked || isStaff(author)) return;
  throw new Refusal("forbidden", "This thread is locked.", { detail: "locked" });
}

export async function repliableThread(author: Member, id: Id): Promise<{ id: Id }> {
  const thread = await findThread(id);
  if (!thread?.size) throw new Refusal("not_found", "threadId: no such thread");
  refuseIfLocked(author, thread);
  return { id };
}

export async function commentablePost(author: Member, id: Id): Promise<Post> {
  const post = await postToAnswer(author, id, "parentId");
  const root = post.ancestors[0] ? await findPost(post.ancestors[0]) : post;
  if (root && root !== post) await refuseIfBlocked(author, root.authorId);
  if (root?.threadId) refuseIfLocked(author, await findThread(root.threadId));
  if (post.ancestors.length >= MAX_COMMENT_DEPTH) {
    const problem = `comments nest at most ${MAX_COMMENT_DEPTH} deep`;
    throw new Refusal("invalid_request", `parentId: ${problem}`);
  }
  return post;
}

/** For a post that was written earlier. A reply must not bring back the title of a removed thread. */
export async function refuseIfStranded({ id, threadId }: Post): Promise<void> {
  const thread = threadId ? await findThread(threadId) : undefined;
  if (thread?.forumDeletedAt) {
    throw new Refusal("conflict", "Its forum has been deleted.", { detail: "forum_gone" });
  }
  if (thread?.size === 0 && id !== threadId) {
    const message = "Its thread is gone. The opening post must be restored first.";
    throw new Refusal("conflict", message, { detail: "thread_gone" });
  }
}

/** The same, and that its author is still welcome there. */
export async function refuseIfShutOut(author: Member, post: Post): Promise<void> {
  await refuseIfStranded(post);
  const root = post.ancestors[0] ? await findPost(post.ancestors[0]) : post;
  if (root?.threadId) refuseIfLocked(author, await findThread(root.threadId));
}
