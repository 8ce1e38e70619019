// Keeps a post from landing in a thread after the moderator who locks it has been told that it is locked.
import { findPosts, type Post } from "@/lib/content/posts/post";
import { byId } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { lockIds } from "@/lib/platform/postgres/locks";

/** The thread that a post is in. For a comment, it is that of the post which it hangs from. */
export type ThreadOf = (post: Post) => Id | null;

/** Call it before changing any list. Whoever would lock one of these posts' threads waits for the commit. */
export async function holdThreadsOf(posts: Post[]): Promise<ThreadOf> {
  const rootIds = posts.flatMap(({ ancestors }) => ancestors[0] ?? []);
  const roots = byId(rootIds.length > 0 ? await findPosts(rootIds) : []);
  const threadOf: ThreadOf = (post) =>
    post.threadId ?? roots.get(post.ancestors[0] ?? "")?.threadId ?? null;

  await lockIds(
    "thread writers",
    posts.flatMap((post) => threadOf(post) ?? []),
    "shared",
  );
  return threadOf;
}

/** Waits for the posts that are being written to these threads, and holds back any more until the commit. */
export function awaitWriters(...threads: Id[]): Promise<void> {
  return lockIds("thread writers", threads, "alone");
}
