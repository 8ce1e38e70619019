import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { threadsByActivityList, threadsByDateList } from "@/lib/forums/lists";
import type { Id } from "@/lib/ids/id";
import { groupBy } from "@/lib/platform/collections";
import type { Consumer } from "@/lib/platform/events";
import { db, isAnyOf } from "@/lib/platform/postgres";
import { placesWhenPublished } from "@/lib/posts/lists";
import { standingColumns, type Post } from "@/lib/posts/post";
import { EVERY_LIST, sendHints, type Hint } from "./hints";

/** Past this, as in an import, telling every reader to look costs less than finding whom to tell. */
const MAX_POSTS = 2000;
const MAX_NAMED_ITEMS = 100;

export const hintAtPosts: Consumer = {
  name: "hint_at_posts",
  events: ["post.published", "post.edited", "post.removed"],
  async run({ ids }) {
    await sendHints(
      ids.length > MAX_POSTS ? [{ list: EVERY_LIST, changed: "all" }] : await hintsFor(ids),
    );
  },
};

async function hintsFor(ids: Id[]): Promise<Hint[]> {
  const touched = await loadPosts(ids);
  // A post shows its first comments, and a forum's row shows its thread's count.
  const commentedOn = await loadPosts(touched.flatMap(({ ancestors }) => ancestors[0] ?? []));
  const threadIds = touched.flatMap(({ threadId }) => threadId ?? []);
  const rows = await db()
    .select()
    .from(threads)
    .where(isAnyOf(threads.id, threadIds, "bigint"));

  const mentions = [
    ...[...touched, ...commentedOn].flatMap((post) =>
      placesWhenPublished(post).map(({ list }) => ({ list, id: post.id })),
    ),
    ...rows.flatMap(({ id, forumId }) =>
      [threadsByDateList(forumId), threadsByActivityList(forumId)].map((list) => ({ list, id })),
    ),
  ];
  return [...groupBy(mentions, ({ list }) => list.id)].map(([list, items]) => ({
    list,
    changed: items.length > MAX_NAMED_ITEMS ? "all" : items.map(({ id }) => id),
  }));
}

function loadPosts(ids: Id[]): Promise<Post[]> {
  return db()
    .select(standingColumns)
    .from(posts)
    .where(isAnyOf(posts.id, ids, "bigint"));
}
