// The ways to publish and to read that are compared. To read is to find the ids, and load the posts.
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Member } from "@/lib/accounts/viewer";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { fanOut, pushToInboxes } from "@/lib/discovery/feeds/fan-out";
import { home } from "@/lib/discovery/feeds/home";
import { pullTail } from "@/lib/discovery/feeds/tail";
import { valuesOf } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import { HIGHEST_KEY, itemOf, LOWEST_KEY, makeKey } from "@/lib/platform/ids/key";
import { isBehind } from "@/lib/platform/jobs/events";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { rows } from "@/lib/platform/postgres/database";
import { createPost } from "@/lib/publishing/create-post";

export async function publish(author: Member): Promise<Id> {
  return (await createPost(author, { body: "A post" })).post.id;
}

/** Asking takes processor time from the jobs, so it asks less often the longer they run. */
export async function delivered(): Promise<void> {
  const start = performance.now();
  while (await isBehind(fanOut, pushToInboxes))
    await sleep(Math.max(5, (performance.now() - start) / 10));
}

export async function countInboxEntries(): Promise<number> {
  const [row] = await rows<{ count: number }>(
    sql`select sum(size)::int as count from lists where horizon > 0`,
  );
  return row?.count ?? 0;
}

export async function readHome(reader: Member, cursor?: string): Promise<Id[]> {
  return (await home.read(reader, { cursor })).page.items.map(({ id }) => id);
}

export async function findPartitioned(reader: Member, before?: string): Promise<Id[]> {
  const below = before ? makeKey(Date.parse(before), "0") : HIGHEST_KEY;
  const span = { direction: "desc", above: LOWEST_KEY, below, limit: DEFAULT_PAGE_SIZE } as const;
  return (await pullTail(reader.id, [], span)).map(itemOf);
}

/** `author = any(...)`, on an index of author and time. */
export async function findPlainly(reader: Member, before = "infinity"): Promise<Id[]> {
  const found = await rows<{ id: Id }>(sql`
    select id from posts
    where author_id = any(array(select followee_id from follows where follower_id = ${reader.id}) || ${reader.id}::bigint)
      and published_at < ${before}::timestamptz
    order by published_at desc, id desc limit ${DEFAULT_PAGE_SIZE}`);
  return found.map(({ id }) => id);
}

export async function readPartitioned(reader: Member): Promise<Id[]> {
  return show(reader, await findPartitioned(reader));
}

export async function readPlainly(reader: Member, before?: string): Promise<Id[]> {
  return show(reader, await findPlainly(reader, before));
}

async function show(reader: Member, ids: Id[]): Promise<Id[]> {
  return valuesOf(await presentPosts(reader, ids)).map(({ id }) => id);
}

export function expectSame(ids: Id[], truth: Id[]): void {
  if (ids.length === 0 || ids.join() !== truth.join())
    throw new Error(`A page held ${ids.join()}, not ${truth.join()}.`);
}
