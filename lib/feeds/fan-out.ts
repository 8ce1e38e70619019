import { sql } from "drizzle-orm";
import { pulledProfiles } from "@/db/schema/feeds";
import { followersList } from "@/lib/follows/lists";
import type { Id } from "@/lib/ids/id";
import { changeLockedLists, lockLists } from "@/lib/lists/change-lists";
import { sizesOf, statesOf } from "@/lib/lists/peek";
import { sendHints } from "@/lib/live/hints";
import { chunks, groupBy } from "@/lib/platform/collections";
import type { Consumer } from "@/lib/platform/events";
import { enqueue, type Job } from "@/lib/platform/jobs";
import { db, transaction } from "@/lib/platform/postgres";
import { runtime } from "@/lib/platform/runtime";
import { isInTimeline } from "@/lib/posts/list-posts";
import { keyOfPost, profileList } from "@/lib/posts/lists";
import { findPosts, type Post } from "@/lib/posts/post";
import { activeFollows, DAY_MS, inboxList } from "./inbox";

/** No horizon lies further back. */
export const MAX_INBOX_AGE_MS = 9 * DAY_MS;
const READERS_PER_JOB = 1000;
const POSTS_PER_JOB = 20;
const AUTHORS_PER_STATEMENT = 1000;

export const fanOut: Consumer = {
  name: "fan_out",
  events: ["post.published"],
  async run({ ids }) {
    const isRecent = (post: Post): boolean =>
      Date.now() - post.publishedAt.getTime() < MAX_INBOX_AGE_MS;
    const recent = (await findPosts(ids)).filter((post) => isInTimeline(post) && isRecent(post));
    const authors = authorsOf(recent);
    const followers = await sizesOf(authors.map(followersList));
    const pulled = new Set(
      authors.filter((_, at) => (followers[at] ?? 0) > runtime().config.pushLimit),
    );

    await recordVersions([...pulled]);
    const pushed = recent.filter(({ authorId }) => !pulled.has(authorId));
    for (const batch of chunks(pushed, POSTS_PER_JOB)) await queuePushes(batch);
  },
};

/** Sorted, so that two jobs lock their rows in one order. */
const authorsOf = (posts: Post[]): Id[] =>
  [...new Set(posts.map(({ authorId }) => authorId))].sort();

async function recordVersions(authors: Id[]): Promise<void> {
  const states = await statesOf(authors.map(profileList));
  const versions = authors.map((authorId, at) => ({ authorId, version: states[at]?.version ?? 0 }));
  const set = { version: sql`greatest(${pulledProfiles.version}, excluded.version)` };
  for (const batch of chunks(versions, AUTHORS_PER_STATEMENT)) {
    await db()
      .insert(pulledProfiles)
      .values(batch)
      .onConflictDoUpdate({ target: pulledProfiles.authorId, set });
  }
}

async function queuePushes(posts: Post[]): Promise<void> {
  const ids = posts.map(({ id }) => id);
  const all = new Set((await activeFollows(authorsOf(posts))).map(({ reader }) => reader));
  for (const readers of chunks([...all], READERS_PER_JOB)) {
    await transaction((tx) => enqueue(tx, pushToInboxes, { ids, readers }));
  }
}

export const pushToInboxes: Job<{ ids: Id[]; readers: Id[] }> = {
  name: "push_to_inboxes",
  async run({ ids, readers }) {
    const posts = (await findPosts(ids)).filter(isInTimeline);
    const keys = groupBy(
      posts.map((post) => ({ ...post, key: keyOfPost(post) })),
      (post) => post.authorId,
    );
    const lists = readers.map(inboxList);
    const listOf = new Map(readers.map((reader, at) => [reader, lists[at]]));

    await transaction(async (tx) => {
      await lockLists(tx, lists);
      // Asked again under the locks, which an unfollow and the dropping of an inbox also take.
      const add = (await activeFollows(authorsOf(posts), readers)).flatMap(({ reader, author }) => {
        const list = listOf.get(reader) ?? inboxList(reader);
        return (keys.get(author) ?? []).map(({ key }) => ({ list, key }));
      });
      await changeLockedLists(tx, { add });
    });
    await sendHints(lists.map(({ id }) => ({ list: id, changed: [] })));
  },
};
