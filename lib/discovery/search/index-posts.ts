import { eq, sql, type SQL } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { formerWords, searchIndex } from "@/db/schema/search";
import { isPublishedSql } from "@/lib/access/sql";
import { batchesOf } from "@/lib/content/posts/batches";
import { postColumns } from "@/lib/content/posts/post";
import { lockLists } from "@/lib/lists/lock-lists";
import type { Fault, Skipped } from "@/lib/lists/check/fault";
import { namedList } from "@/lib/lists/list";
import { versionColumn } from "@/lib/lists/peek";
import { keyOfRow } from "@/lib/lists/sql";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { parseSnowflake } from "@/lib/platform/ids/snowflake";
import { COMINGS_AND_GOINGS, isBehind, type Consumer } from "@/lib/platform/jobs/events";
import { enqueue, type Job } from "@/lib/platform/jobs/job";
import { READ_PATIENCE_MS } from "@/lib/platform/limits";
import { batched } from "@/lib/platform/postgres/batched";
import {
  array,
  isAnyOf,
  rows,
  snapshot,
  transaction,
  tx,
  unnestRows,
} from "@/lib/platform/postgres/database";
import { unlessLocked } from "@/lib/platform/postgres/locks";
import { documentOf, MAX_SEARCHED_HTML } from "./document";
import { matches } from "./find-keys";
import { inThread } from "./lexemes";

/** It has no entries. It gives the index its lock, and the versions that pins are made of. */
export const searchList = namedList("search");

const POSTS_PER_JOB = 500;
const NEWEST_POSTS = 20;
/** For this long, its author may be searching for a new post, and the job may be just indexing it. */
const JUST_WRITTEN_MS = 2000;

const isSearchable = sql`(${isPublishedSql()} and posts.repost_of is null)`;

export const indexPosts: Consumer = {
  name: "index_posts",
  events: [...COMINGS_AND_GOINGS, "post.edited", "thread.changed"],
  async run({ ids }) {
    const [newest = [], ...rest] = chunks(ids.toReversed(), POSTS_PER_JOB);
    await indexBacklog.run({ ids: newest });
    for (const batch of rest) await transaction(() => enqueue(indexBacklog, { ids: batch }));
  },
};

/** A post and all the comments below it are indexed under their thread. */
export const indexMovedPosts: Consumer = {
  name: "index_moved_posts",
  events: ["post.moved"],
  async run({ ids }) {
    const family = await rows<{ id: Id }>(sql`
      with recursive family (id) as (
        select unnest(${array(ids, "bigint")})
        union all select posts.id from ${posts} join family on parent_id = family.id)
      select id from family`);
    await indexPosts.run({ ids: family.map(({ id }) => id) });
  },
};

/** A post is also indexed under its forum. */
export const indexMovedThreads: Consumer = {
  name: "index_moved_threads",
  events: ["thread.moved"],
  async run({ ids }) {
    const inside = await rows<{ id: Id }>(
      sql`select post_id as id from ${searchIndex} where ${matches("words", ids.map(inThread).join(" | "))}`,
    );
    await indexPosts.run({ ids: inside.map(({ id }) => id) });
  },
};

/** So that an import does not hold up the jobs of those who are writing meanwhile. */
export const indexBacklog: Job<{ ids: Id[] }> = {
  name: "index_backlog",
  isBacklog: true,
  async run({ ids }) {
    for (const batch of await batchesOf(ids)) await transaction(() => reindex(batch));
  },
};

async function reindex(ids: Id[]): Promise<void> {
  await lockLists([searchList]);
  // Read under the lock, so that a slower job cannot put back older words.
  const { id, authorId, version } = posts;
  const html = sql<string>`left(html, ${MAX_SEARCHED_HTML})`;
  const threadId = sql<Id | null>`coalesce(posts.thread_id,
    (select root.thread_id from ${posts} as root where root.id = posts.ancestors[1]))`;
  const forumId = sql<Id | null>`(select home.forum_id from ${threads} as home where home.id = ${threadId})`;
  const pollOptions = sql<string[] | null>`poll -> 'options'`;
  const { hasMedia } = postColumns;
  const due = await tx()
    .select({
      id,
      authorId,
      threadId,
      forumId,
      html,
      version,
      hasMedia,
      pollOptions,
      title: threads.title,
    })
    .from(posts)
    .leftJoin(threads, eq(threads.id, id))
    .where(sql`${isAnyOf(id, ids, "bigint")} and ${isSearchable}`);

  const kept = new Set(due.map((post) => post.id));
  const gone = ids.filter((it) => !kept.has(it));
  for (const table of gone.length > 0 ? [searchIndex, formerWords] : [])
    await tx()
      .delete(table)
      .where(isAnyOf(table.postId, gone, "bigint"));

  const documents: Awaited<ReturnType<typeof documentOf>>[] = [];
  for (const post of due) documents.push(await documentOf(post));
  const table = unnestRows(due, {
    id: ["bigint", (post) => post.id],
    version: ["bigint", (post) => post.version],
    words: ["text", (_, at) => documents[at]?.words],
    title: ["text", (_, at) => documents[at]?.title],
  });
  const key = keyOfRow(sql`published_at`, sql`id`);
  const now = versionColumn(sql`${searchList.id}`);
  await tx().execute(sql`
    with fresh as (select id, version, words::tsvector, title::tsvector from ${table}),
    edited as (
      insert into ${formerWords} (post_id, replaced, words, title)
      select id, ${now}, old.words, old.title
      from fresh, lateral (select * from ${searchIndex} where post_id = fresh.id offset 0) as old
      where old.version <> fresh.version or old.title <> fresh.title)
    insert into ${searchIndex} (post_id, added, version, key, words, title)
    select id, ${now}, version, (select ${key} from ${posts} where id = fresh.id), words, title from fresh
    on conflict (post_id) do update set version = excluded.version, words = excluded.words, title = excluded.title
    where (search_index.version, search_index.words, search_index.title)
      is distinct from (excluded.version, excluded.words, excluded.title)`);
}

/** Of the posts that `source` selects, those about which the index is wrong. */
async function findStale(source: SQL): Promise<Id[]> {
  const stale = await rows<{ id: Id }>(sql`
    select id from (${source}) as posts left join ${searchIndex} on post_id = id
    where search_index.version is distinct from case when ${isSearchable} then posts.version end`);
  return stale.map(({ id }) => id);
}

/**
 * Lets whoever has just posted find their post, without waiting for the job. Searches that come together
 * share one try. It never queues behind a long job, and leaves any failure for the job to report.
 */
export const indexNewest = batched<void, void>("index-newest", async () => {
  const stale = await findStale(sql`select * from ${posts} order by id desc limit ${NEWEST_POSTS}`);
  const [ids] = await batchesOf(stale);
  if (!ids) return [];
  const isJustWritten = ids.some((id) => Date.now() - parseSnowflake(id).time < JUST_WRITTEN_MS);
  await unlessLocked(isJustWritten ? READ_PATIENCE_MS : 1, () => reindex(ids)).catch(
    () => undefined,
  );
  return [];
});

export async function* findWrongSearchIndex(skipped: Skipped): AsyncGenerator<Fault> {
  const stale = await snapshot(async () => {
    if (!(await isBehind(indexPosts, indexBacklog))) return findStale(sql`select * from ${posts}`);
    skipped.add(searchList.name);
    return [];
  });
  for (const ids of chunks(stale, POSTS_PER_JOB)) {
    const others = ids.length > 1 ? ` and ${ids.length - 1} more` : "";
    yield {
      description: `The search index is wrong about post ${ids[0]}${others}.`,
      repair: () => indexPosts.run({ ids }),
    };
  }
}
