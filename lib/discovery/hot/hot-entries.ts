// Where posts and threads belong in the hot lists, as they are now.
import { threads } from "@/db/schema/forums";
import { isPublished, wasEverPublic } from "@/lib/access/status";
import { NO_COUNTS, type Counts } from "@/lib/content/counters/counts";
import { storedCounts } from "@/lib/content/counters/read-counts";
import { allThreadsByHeatList, threadsByHeatList } from "@/lib/content/forums/entries";
import {
  hotCommentsList,
  hotProfileList,
  hotTopCommentsList,
  inAuthorList,
  inSiteList,
  threadList,
  trendingList,
} from "@/lib/content/posts/entries";
import { findPosts, type Post } from "@/lib/content/posts/post";
import { topCommentsOf } from "@/lib/content/posts/top-comments";
import { forAudience, type Entry } from "@/lib/lists/list";
import { sizesOf } from "@/lib/lists/peek";
import { byId } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { engagementOf, heatOf } from "./heat";

/** Each list that an item can be in, and whether it should be. */
export interface HotEntry extends Entry {
  isDue: boolean;
}

/** For these posts, and for their threads and top comments. */
export async function hotEntriesOf(ids: Id[]): Promise<HotEntry[]> {
  const touched = (await findPosts(ids)).filter(wasEverPublic);
  const threadIds = [...new Set(touched.flatMap(({ threadId }) => threadId ?? []))];
  const tops = await topCommentsOf(touched);
  const countsOf = await storedCounts([...ids, ...threadIds, ...tops.map(({ post }) => post.id)]);
  const ofTops = tops.map(({ post, root, replies, isListed }) => {
    const heat = heatOf(post.publishedAt, engagementOf(countsOf(post.id), replies));
    return { list: hotTopCommentsList(root), key: makeKey(heat, post.id), isDue: isListed };
  });
  const ofPosts = touched.flatMap((post) => entriesOfPost(post, countsOf(post.id)));

  const loaded = await db()
    .select()
    .from(threads)
    .where(isAnyOf(threads.id, threadIds, "bigint"));
  const sizes = await sizesOf(loaded.map(({ id }) => threadList(id)));
  const openers = byId(await findPosts(threadIds));
  const ofThreads = loaded.flatMap(({ id, forumId, publishedAt, closedIn }, at) => {
    const size = sizes[at] ?? 0;
    const hasOpener = isPublished(openers.get(id));
    const engagement = hasOpener
      ? engagementOf(countsOf(id), size - 1)
      : engagementOf(NO_COUNTS, size);
    const key = makeKey(heatOf(publishedAt, engagement), id);
    const lists = [threadsByHeatList(forumId), forAudience(allThreadsByHeatList(), closedIn)];
    return lists.map((list) => ({ list, key, isDue: size > 0 }));
  });
  return [...ofPosts, ...ofTops, ...ofThreads];
}

function entriesOfPost(post: Post, counts: Counts): HotEntry[] {
  const engagement = engagementOf(counts);
  const key = makeKey(heatOf(post.publishedAt, engagement), post.id);
  const isDue = isPublished(post);
  if (post.ancestors.length > 0) {
    return post.ancestors.map((above) => ({ list: hotCommentsList(above), key, isDue }));
  }
  const entries = post.threadId
    ? []
    : inAuthorList(post, hotProfileList).map((list) => ({ list, key, isDue }));
  // A post that has never been counted has never been trending, and need not be looked for there.
  if (counts === NO_COUNTS) return entries;
  const trending = inSiteList(post, trendingList());
  return [...entries, ...trending.map((list) => ({ list, key, isDue: isDue && engagement > 0 }))];
}
