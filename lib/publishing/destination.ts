// Refuses a new post if the thread or the post that it answers cannot take it.
import { isPublished } from "@/lib/access/status";
import { obstaclesIn, refusalFor, type ThreadFacts } from "@/lib/access/writing";
import { refuseIfBlocked } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Member } from "@/lib/accounts/viewer";
import type { ThreadOf } from "@/lib/content/forums/hold-threads";
import { readThreadFacts, readThreadsOf, type Writer } from "@/lib/content/forums/thread-facts";
import { findPost, type Post } from "@/lib/content/posts/post";
import { postToAnswer } from "@/lib/content/posts/post-to-answer";
import { groupBy } from "@/lib/platform/collections";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_COMMENT_DEPTH } from "@/lib/platform/limits";
import { batched } from "@/lib/platform/postgres/batched";
import { refuseIfOff } from "@/lib/site/switched-off";

const findThread = batched("threads", async (writers: Writer[]) =>
  writers.map(await readThreadFacts(writers)),
);

/** To a new post, a thread that is gone does not exist, and so does not tell whether it was locked. */
function refuseUnlessOpen(kind: "reply" | "comment", thread?: ThreadFacts): void {
  const [obstacle] = obstaclesIn(thread, kind);
  if (obstacle === "forum_closed" || obstacle === "forum_gone" || obstacle === "thread_gone")
    throw new Refusal("not_found", "threadId: no such thread");
  if (obstacle) throw refusalFor(obstacle);
}

export async function repliableThread(author: Member, id: Id): Promise<{ id: Id }> {
  refuseUnlessOpen("reply", await findThread({ thread: id, author: author.id }));
  return { id };
}

/**
 * Repeats the check in the transaction that has just added these posts. That transaction holds their
 * threads and lists, so no lock or removal can come between this check and the commit.
 */
export async function confirmDestinations(posts: Post[], threadOf: ThreadOf): Promise<void> {
  const factsOf = await readThreadsOf(posts, threadOf);
  const added = groupBy(posts.filter(isPublished), ({ threadId }) => threadId);
  for (const post of posts) {
    const thread = factsOf(post);
    const size = (thread?.size ?? 0) - (added.get(threadOf(post))?.length ?? 0);
    refuseUnlessOpen(post.threadId ? "reply" : "comment", thread && { ...thread, size });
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
  if (root?.threadId)
    refuseUnlessOpen("comment", await findThread({ thread: root.threadId, author: author.id }));
  if (post.ancestors.length >= MAX_COMMENT_DEPTH) {
    const problem = `comments nest at most ${MAX_COMMENT_DEPTH} deep`;
    throw new Refusal("invalid_request", `parentId: ${problem}`);
  }
  return post;
}
