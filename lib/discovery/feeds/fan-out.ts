import { sql, type SQL } from "drizzle-orm";
import { inboxes, pulledProfiles } from "@/db/schema/feeds";
import { follows } from "@/db/schema/follows";
import { followersList } from "@/lib/accounts/relations/entries";
import { keyOfPost } from "@/lib/content/posts/entries";
import { findPosts, type Post } from "@/lib/content/posts/post";
import { isInTimeline } from "@/lib/content/posts/relist-posts";
import { sendHints } from "@/lib/delivery/live/hints";
import { addToInboxes } from "@/lib/lists/inbox";
import { sizesOf } from "@/lib/lists/peek";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import type { Consumer } from "@/lib/platform/jobs/events";
import { enqueue, type Job } from "@/lib/platform/jobs/job";
import { db, unnestRows, isAnyOf, rows, transaction } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { DAY_MS } from "@/lib/platform/time";
import { inboxList } from "./inbox";
import { profileVersionsOf } from "./profile-lists";

/** No inbox holds a post older than this. */
export const MAX_INBOX_AGE_MS = 9 * DAY_MS;
const READERS_PER_JOB = 1000;
const POSTS_PER_JOB = 20;
const AUTHORS_PER_STATEMENT = 1000;

export const fanOut: Consumer = {
  name: "fan_out",
  events: ["post.published", "post.restored"],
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
  const states = await profileVersionsOf(authors);
  const versions = authors.map((authorId, at) => ({ authorId, version: states[at]?.version ?? 0 }));
  const set = { version: sql`greatest(${pulledProfiles.version}, excluded.version)` };
  for (const batch of chunks(versions, AUTHORS_PER_STATEMENT)) {
    await db()
      .insert(pulledProfiles)
      .values(batch)
      .onConflictDoUpdate({ target: pulledProfiles.authorId, set });
  }
}

/** Selects the follows of these posts' authors by readers who have an inbox. */
const activeFollows = (posts: Post[]): SQL => sql`
  select follower_id as reader, followee_id as author from ${follows}
  where ${isAnyOf(follows.followeeId, authorsOf(posts), "bigint")}
    and follower_id in (select account_id from ${inboxes})`;

async function queuePushes(posts: Post[]): Promise<void> {
  const ids = posts.map(({ id }) => id);
  const all = await rows<{ reader: Id }>(
    sql`select distinct reader from (${activeFollows(posts)}) as active order by reader`,
  );
  for (const batch of chunks(all, READERS_PER_JOB)) {
    const readers = batch.map(({ reader }) => reader);
    await transaction(() => enqueue(pushToInboxes, { ids, readers }));
  }
}

export const pushToInboxes: Job<{ ids: Id[]; readers: Id[] }> = {
  name: "push_to_inboxes",
  async run({ ids, readers }) {
    const posts = (await findPosts(ids)).filter(isInTimeline);
    const lists = readers.map(inboxList);
    const keys = unnestRows(posts, {
      author: ["bigint", (post) => post.authorId],
      item: ["bigint", (post) => post.id],
      hex: ["text", keyOfPost],
    });
    const targets = unnestRows(readers, {
      id: ["bigint", (reader) => reader],
      list: ["uuid", (_, at) => lists[at]?.id],
    });
    // The follows are read again under the inboxes' locks, which unfollowing and dropping also take.
    const entries = sql`
      select list, item, key
      from ${targets}, lateral (${activeFollows(posts)} and follower_id = given.id offset 0) as active
        join (select author, item, decode(hex, 'hex') as key from ${keys} offset 0) as post using (author)`;
    await transaction(() => addToInboxes(lists, entries));
    await sendHints(lists.map(({ id }) => ({ list: id, changed: [] })));
  },
};
