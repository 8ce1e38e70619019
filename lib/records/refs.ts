import { sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { MAX_COMMENT_DEPTH } from "@/lib/platform/limits";
import { array, db } from "@/lib/platform/postgres";
import { standingColumns, type Post } from "@/lib/posts/post";
import { refuseAt, type ItemRecord, type RecordOf, type SiteRecord } from "./record";

/** A ref together with its source, as one string. */
export type RefKey = string;

// Neither part may contain a NUL.
const SEPARATOR = "\0";
/** Before an id, it makes the key of a post that a record names by id. */
const BY_ID = SEPARATOR.repeat(2);

export function refKey(source: string | null, ref: string | null): RefKey {
  return `${source}${SEPARATOR}${ref}`;
}

export function ownRef({ source, ref }: ItemRecord): RefKey | undefined {
  return ref && refKey(source, ref);
}

/** The thread, the parent or the liked post that a record names. */
export function linkedRef(record: SiteRecord): RefKey | undefined {
  if (record.type === "like") {
    return record.post ? refKey(record.source, record.post) : BY_ID + record.postId;
  }
  if (record.type !== "post") return undefined;
  if (record.threadId) return BY_ID + record.threadId;
  const ref = record.thread ?? record.parent;
  return ref && refKey(record.source, ref);
}

/** The posts that the site has under these refs. A thread's ref gives its opening post. */
export async function findByRef(keys: RefKey[]): Promise<Map<RefKey, Post>> {
  const wanted = new Set(keys);
  const refs = keys.flatMap((key) => key.split(SEPARATOR)[1] || []);
  const ids = keys.flatMap((key) => (key.startsWith(BY_ID) ? key.slice(BY_ID.length) : []));
  // A lookup for each ref. Early in an import Postgres has no statistics, and would read every post.
  const idsOfRefs = sql`array(
    select id from unnest(${array(refs, "text")}) as wanted,
      lateral (select id from ${posts} where ref = wanted offset 0) as named)`;
  const stored = await db()
    .select({ post: standingColumns, source: posts.source, ref: posts.ref })
    .from(posts)
    .where(sql`${posts.id} = any(${idsOfRefs} || ${array(ids, "bigint")})`);
  const keyed = stored.flatMap(({ post, source, ref }) =>
    [refKey(source, ref), BY_ID + post.id].map((key) => [key, post] as const),
  );
  return new Map(keyed.filter(([key]) => wanted.has(key)));
}

/** All that a record needs to know of the item that it names. */
export interface Target {
  isThread: boolean;
  depth: number;
}

export function targetOf(post: Post): Target {
  return { isThread: post.id === post.threadId, depth: post.ancestors.length };
}

/** Refuses a record that cannot hang from `target`. Gives the record as a target in its turn. */
export function checkLink(record: ItemRecord, target: Target | undefined): Target {
  if (record.type === "thread") return { isThread: true, depth: 0 };

  const { at, thread, threadId, parent } = record;
  if (threadId && !target?.isThread) refuseAt(at, `threadId: ${threadId} is not a thread`);
  if (thread && !target?.isThread) {
    refuseAt(at, `thread: ${JSON.stringify(thread)} is not the ref of an earlier thread`);
  }
  if (!parent) return { isThread: false, depth: 0 };

  if (!target) refuseAt(at, `parent: ${JSON.stringify(parent)} is not the ref of an earlier item`);
  if (target.depth >= MAX_COMMENT_DEPTH) {
    refuseAt(at, `parent: comments nest at most ${MAX_COMMENT_DEPTH} deep`);
  }
  return { isThread: false, depth: target.depth + 1 };
}

export function checkLiked({ at, post, postId }: RecordOf<"like">, isThere: boolean): void {
  if (isThere) return;
  if (postId) refuseAt(at, `postId: ${postId} is not a post`);
  refuseAt(at, `post: ${JSON.stringify(post)} is not the ref of an earlier item`);
}
