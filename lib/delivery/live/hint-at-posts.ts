import { threads } from "@/db/schema/forums";
import { listsOfThread } from "@/lib/content/forums/entries";
import { batchesOf } from "@/lib/content/posts/batches";
import {
  commentsList,
  hotCommentsList,
  entriesWhenPublished,
  threadList,
  topCommentsList,
} from "@/lib/content/posts/entries";
import { findPosts } from "@/lib/content/posts/post";
import { isComment, topOf } from "@/lib/content/posts/top-comments";
import { sizesOf } from "@/lib/lists/peek";
import type { Id } from "@/lib/platform/ids/id";
import { COMINGS_AND_GOINGS, type Consumer } from "@/lib/platform/jobs/events";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { EVERY_LIST, hintsAt, sendHints, type Hint } from "./hints";

/** For more posts than this, as in an import, hinting at every list costs less than finding the right lists. */
const MAX_POSTS = 2000;

export const hintAtPosts: Consumer = {
  name: "hint_at_posts",
  events: [
    ...COMINGS_AND_GOINGS,
    "post.edited",
    "post.counted",
    "post.updated",
    "post.moved",
    "thread.changed",
  ],
  async run({ ids }) {
    if (ids.length > MAX_POSTS) return sendHints([{ list: EVERY_LIST, changed: "all" }]);
    for (const batch of await batchesOf(ids)) await sendHints(await hintsFor(batch));
  },
};

async function hintsFor(ids: Id[]): Promise<Hint[]> {
  const touched = await findPosts(ids);
  // Also hint at the post above a comment (it shows its first comments) and at the thread's row (it shows a count).
  const commentedOn = await findPosts(touched.flatMap(({ ancestors }) => ancestors[0] ?? []));
  const threadIds = touched.flatMap(({ threadId }) => threadId ?? []);
  const rows = await db()
    .select()
    .from(threads)
    .where(isAnyOf(threads.id, threadIds, "bigint"));
  // A thread is gone once it has lost its last post. Like any change of a thread, that names its opening post.
  const sizes = await sizesOf(rows.map(({ id }) => threadList(id)));
  const emptied = rows.filter(({ id }, at) => sizes[at] === 0 && !ids.includes(id));

  const mentions = [
    ...emptied.map(({ id }) => ({ list: threadList(id), id })),
    ...[...touched, ...commentedOn].flatMap((post) =>
      entriesWhenPublished(post).map(({ list }) => ({ list, id: post.id })),
    ),
    ...touched
      .filter(isComment)
      .map((post) => ({ list: topCommentsList(post.ancestors[0] ?? ""), id: topOf(post) })),
    ...rows.flatMap((thread) =>
      Object.values(listsOfThread(thread))
        .flat()
        .map((list) => ({ list, id: thread.id })),
    ),
  ];
  return hintsAt(mentions);
}

/** A comment is also shown in the chain of each comment below it, and those may be many. */
export const hintAtChains: Consumer = {
  name: "hint_at_chains",
  events: ["post.edited", "post.removed", "post.restored"],
  async run({ ids }) {
    if (ids.length > MAX_POSTS) return;
    for (const batch of await batchesOf(ids)) await sendHints(await chainHintsFor(batch));
  },
};

async function chainHintsFor(ids: Id[]): Promise<Hint[]> {
  const comments = (await findPosts(ids)).filter(isComment);
  const replies = await sizesOf(comments.map(({ id }) => commentsList(id)));
  const quoted = comments.filter((_, at) => replies[at]);
  const above = new Set(quoted.flatMap(({ id, ancestors }) => [...ancestors, id]));
  const lists = [...above].flatMap((id) => [commentsList(id), hotCommentsList(id)]);
  return lists.map(({ id }) => ({ list: id, changed: "all" }));
}
