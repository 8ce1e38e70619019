import { canSeeThread } from "@/lib/access/forums";
import type { Viewer } from "@/lib/accounts/viewer";
import { firstKeysOf } from "@/lib/lists/peek";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf } from "@/lib/platform/ids/key";
import { threadsByActivityList } from "./entries";
import { loadThreads } from "./load-threads";
import type { ForumView } from "./view";

type LastPost = ForumView["lastPost"];

/** How far down a forum to look, if its most recently active thread cannot be shown to the viewer. */
const MAX_THREADS = 10;

/** Gives each forum's last post, in the order given. */
export async function lastPostsOf(viewer: Viewer, forums: Id[]): Promise<LastPost[]> {
  const keys = await firstKeysOf(forums.map(threadsByActivityList), "desc", MAX_THREADS);
  const candidates = keys.map((ofForum) => ofForum.map(itemOf));
  const first = await shownLastPosts(
    viewer,
    candidates.flatMap((ids) => ids[0] ?? []),
  );
  const others = candidates.flatMap(([id = "", ...rest]) => (first.has(id) ? [] : rest));
  const shown = new Map([...first, ...(await shownLastPosts(viewer, others))]);
  return candidates.map((ids) => shown.get(ids.find((id) => shown.has(id)) ?? "") ?? null);
}

/** By thread. A thread is left out if it or its last post is hidden from the viewer. */
async function shownLastPosts(viewer: Viewer, threads: Id[]): Promise<Map<Id, LastPost>> {
  const shown = new Map<Id, LastPost>();
  for (const loaded of await loadThreads(viewer, threads)) {
    const { thread, isHidden, lastPublishedAt: publishedAt } = loaded;
    const { id: threadId, title, lastPost } = thread;
    if (isHidden || !canSeeThread(viewer, loaded) || !lastPost || !publishedAt) continue;
    shown.set(threadId, { ...lastPost, threadId, title, publishedAt });
  }
  return shown;
}
