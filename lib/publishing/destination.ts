// Refuses a new post if the thread or the post that it answers cannot take it.
import { isPublished } from "@/lib/access/status";
import { obstaclesIn, refusalFor, type ThreadFacts } from "@/lib/access/writing";
import { refuseIfBlocked } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Member } from "@/lib/accounts/viewer";
import type { ThreadOf } from "@/lib/content/forums/hold-threads";
import { readThreadFacts } from "@/lib/content/forums/thread-facts";
import { findPost, type Post } from "@/lib/content/posts/post";
import { postToAnswer } from "@/lib/content/posts/post-to-answer";
import { groupBy } from "@/lib/platform/collections";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_COMMENT_DEPTH } from "@/lib/platform/limits";
import { batched } from "@/lib/platform/postgres/batched";
import { refuseIfOff } from "@/lib/site/switched-off";

const findThread = batched("threads", async (ids: Id[]) => {
  const found = await readThreadFacts(ids);
  return ids.map((id) => found.get(id));
});

/** To a new post, a thread that is gone does not exist, and so does not tell whether it was locked. */
function refuseUnlessOpen(author: Member, kind: "reply" | "comment", thread?: ThreadFacts): void {
  const [obstacle] = obstaclesIn(author, thread, kind);
  if (obstacle === "forum_gone" || obstacle === "thread_gone")
    throw new Refusal("not_found", "threadId: no such thread");
  if (obstacle) throw refusalFor(obstacle);
}

export async function repliableThread(author: Member, id: Id): Promise<{ id: Id }> {
  refuseUnlessOpen(author, "reply", await findThread(id));
  return { id };
}

/**
 * Repeats the check in the transaction that has just added these posts. That transaction holds their
 * threads and lists, so no lock or removal can come between this check and the commit.
 */
export async function confirmDestinations(
  sent: { author: Member; post: Post }[],
  threadOf: ThreadOf,
): Promise<void> {
  const posts = sent.map(({ post }) => post);
  const threads = await readThreadFacts(posts.flatMap((post) => threadOf(post) ?? []));
  const added = groupBy(posts.filter(isPublished), ({ threadId }) => threadId);
  for (const { author, post } of sent) {
    const thread = threads.get(threadOf(post) ?? "");
    const size = (thread?.size ?? 0) - (added.get(threadOf(post))?.length ?? 0);
    refuseUnlessOpen(author, post.threadId ? "reply" : "comment", thread && { ...thread, size });
  }
}

async function rootOf(post: Post): Promise<Post | undefined> {
  return post.ancestors[0] ? findPost(post.ancestors[0]) : post;
}

export async function commentablePost(author: Member, id: Id): Promise<Post> {
  const post = await postToAnswer(author, id, "parentId");
  const root = await rootOf(post);
  await refuseIfOff(root?.threadId ? "forum" : "timeline");
  if (root && root !== post) await refuseIfBlocked(author, root.authorId);
  if (root?.threadId) refuseUnlessOpen(author, "comment", await findThread(root.threadId));
  if (post.ancestors.length >= MAX_COMMENT_DEPTH) {
    const problem = `comments nest at most ${MAX_COMMENT_DEPTH} deep`;
    throw new Refusal("invalid_request", `parentId: ${problem}`);
  }
  return post;
}
