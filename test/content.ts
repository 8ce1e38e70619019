// Content with known ids, made through the API.
import { randomBytes, randomUUID } from "node:crypto";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_INGEST_RECORDS } from "@/lib/platform/limits";
import type { Client } from "./client";

/** Good as a handle, a slug or a ref. */
export function uniqueName(prefix: string): string {
  return `${prefix}_${randomBytes(5).toString("hex")}`;
}

/** A time in the past. Fractions give the times in between. */
export function minute(number: number): string {
  return new Date(Date.UTC(2024, 0, 1) + number * 60_000).toISOString();
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Ingests post records, and gives their ids in the order sent. */
export async function addPosts(admin: Client, posts: object[]): Promise<Id[]> {
  const records = posts.map((post, index) => {
    // A run makes over 100,000 of these. With a short name, two would now and then be one post.
    return { type: "post", ref: randomUUID(), body: `Post ${index}`, ...post };
  });
  const ids: Id[] = [];
  for (const batch of chunks(records, MAX_INGEST_RECORDS)) {
    const answer = await admin.ingest(batch);
    ids.push(...batch.flatMap(({ ref }) => answer.ids[ref] ?? []));
  }
  return ids;
}

export async function addLikes(
  admin: Client,
  postId: Id,
  accounts: string[],
  likedAt?: string,
): Promise<void> {
  await admin.ingest(accounts.map((account) => ({ type: "like", account, postId, likedAt })));
}

export interface Sample {
  /** The list's route. */
  path: string;
  /** In the list's default order. */
  ids: Id[];
  /** Adds one post for each time, and gives their ids in the same order. */
  add(publishedAt: (string | undefined)[]): Promise<Id[]>;
}

/** A profile whose posts are dated minute 1, minute 2, and so on. */
export async function makeProfile(
  admin: Client,
  posts: number,
  handle = uniqueName("author"),
): Promise<Sample & { handle: string }> {
  await admin.ingest([{ type: "account", handle }]);
  const add = adder(admin, { author: handle });
  const ids = await add(times(posts, (index) => minute(index + 1)));
  return { handle, path: `/users/${handle}/posts`, ids: ids.reverse(), add };
}

/** A thread that opens at minute 0, and whose replies are dated minute 1, minute 2, and so on. */
export async function makeThread(
  admin: Client,
  replies: number,
  {
    forum = uniqueName("forum"),
    publishedAt = minute(0),
    opener = "opener",
    replier = "replier",
  } = {},
): Promise<Sample & { id: Id; ref: string; forum: string }> {
  const ref = uniqueName("thread");
  const opening = {
    type: "thread",
    ref,
    forum,
    author: opener,
    title: `About ${ref}`,
    publishedAt,
  };
  const [id = ""] = await addPosts(admin, [opening]);
  const add = adder(admin, { author: replier, thread: ref });
  const ids = [id, ...(await add(times(replies, (index) => minute(index + 1))))];
  return { id, ref, forum, path: `/threads/${id}/posts`, ids, add };
}

function adder(admin: Client, fields: object): Sample["add"] {
  return (dates) =>
    addPosts(
      admin,
      dates.map((publishedAt) => ({ ...fields, publishedAt })),
    );
}
