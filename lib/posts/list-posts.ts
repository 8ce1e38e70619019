// All that follows, in the same transaction, when posts are published or removed.
import { sql } from "drizzle-orm";
import { timeline } from "@/db/schema/feeds";
import { queueChanges } from "@/lib/counters/queue";
import { changeLists } from "@/lib/lists/change-lists";
import type { Place } from "@/lib/lists/list";
import { given, type Transaction } from "@/lib/platform/postgres";
import { countComments } from "./count-comments";
import { isProfilePost, keyOfPost, placesOf } from "./lists";
import type { Post } from "./post";
import { listTopComments } from "./top-comments";

/** It is a transaction's one change to lists, so it also takes the places of whatever else that made. */
export async function listPosts(
  tx: Transaction,
  posts: Post[],
  otherPlaces: Place[] = [],
): Promise<void> {
  await count(tx, posts, 1);
  await addToTimeline(tx, posts);
  await changeLists(tx, { add: [...posts.flatMap(placesOf), ...otherPlaces] });
  await listTopComments(tx, posts);
}

/** Takes the posts as they were before they were removed. */
export async function unlistPosts(tx: Transaction, posts: Post[]): Promise<void> {
  await count(tx, posts, -1);
  const keys = posts.filter(isInTimeline).map(keyOfPost);
  if (keys.length > 0) {
    const table = given(keys, { hex: ["text", (key) => key] });
    await tx.execute(
      sql`delete from ${timeline} where key in (select decode(hex, 'hex') from ${table})`,
    );
  }
  await changeLists(tx, { remove: posts.flatMap(placesOf) });
  await listTopComments(tx, posts);
}

export const isInTimeline = (post: Post): boolean =>
  post.status === "published" && isProfilePost(post);

export async function addToTimeline(tx: Transaction, posts: Post[]): Promise<void> {
  const added = posts.filter(isInTimeline);
  if (added.length === 0) return;
  const table = given(added, {
    hex: ["text", keyOfPost],
    author: ["bigint", (post) => post.authorId],
  });
  await tx.execute(
    sql`insert into ${timeline} select decode(hex, 'hex'), author from ${table} on conflict do nothing`,
  );
}

async function count(tx: Transaction, posts: Post[], delta: 1 | -1): Promise<void> {
  await countComments(tx, posts, delta);
  await queueChanges(
    tx,
    posts.flatMap(({ repostOf: item, authorId: actor }) =>
      item ? { item, counter: "reposts" as const, delta, actor } : [],
    ),
  );
}
