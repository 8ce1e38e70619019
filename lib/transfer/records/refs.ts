import { and, eq, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { posts } from "@/db/schema/posts";
import { foldedHandle } from "@/lib/accounts/find-account";
import { postColumns, type Post } from "@/lib/content/posts/post";
import { byId } from "@/lib/platform/collections";
import { MAX_COMMENT_DEPTH } from "@/lib/platform/limits";
import { array, db } from "@/lib/platform/postgres/database";
import { ownIdsAmong } from "./own-source";
import {
  isItem,
  isReaction,
  type ItemRecord,
  type LINKS,
  type ReactionRecord,
  type SiteRecord,
} from "./record";
import { refuseAt } from "./refuse-at";

/** A ref together with its source, as one string. */
export type RefKey = string;

// Neither part may contain a NUL.
const SEPARATOR = "\0";
/** This prefix and an id make the key of a post that a record names by its id. */
const BY_ID = SEPARATOR.repeat(2);

/** The links other than a post's thread and parent. */
const SIDE_LINKS = ["quote", "repost", "replyTo"] as const;

export function refKey(source: string | null, ref: string | null): RefKey {
  return `${source}${SEPARATOR}${ref}`;
}

export function ownRef({ source, ref }: ItemRecord): RefKey | undefined {
  return ref && refKey(source, ref);
}

export function refOfLink(record: SiteRecord, link: (typeof LINKS)[number]): RefKey | undefined {
  if (record.type !== "post") return undefined;
  return record[link] && refKey(record.sources?.[link] ?? record.source, record[link]);
}

/** The key of the record's thread or parent or, for a reaction, of the post reacted to. */
export function linkedRef(record: SiteRecord): RefKey | undefined {
  if (isReaction(record))
    return record.post ? refKey(record.source, record.post) : BY_ID + record.postId;
  if (record.type === "post" && record.threadId) return BY_ID + record.threadId;
  return refOfLink(record, "thread") ?? refOfLink(record, "parent");
}

export function namedRefs(record: SiteRecord): RefKey[] {
  return [linkedRef(record), ...SIDE_LINKS.map((link) => refOfLink(record, link))].filter(
    (ref) => ref !== undefined,
  );
}

/** The refs that must exist. The target of `replyTo` may be missing if the record also has a `replyToUrl`. */
export function neededRefs(record: SiteRecord): RefKey[] {
  const isLoose = record.type === "post" && record.replyToUrl !== undefined;
  return namedRefs(isLoose ? { ...record, replyTo: undefined } : record);
}

/** The posts that the site has under these refs. A thread's ref finds its opening post. */
export async function findByRef(keys: RefKey[]): Promise<Map<RefKey, Post>> {
  const wanted = new Set(keys);
  const refs = keys.flatMap((key) => key.split(SEPARATOR)[1] || []);
  const ids = await ownIdsAmong(keys, SEPARATOR);
  for (const key of keys) if (key.startsWith(BY_ID)) ids.set(key, key.slice(BY_ID.length));

  // Force an index lookup for each ref. Early in an import Postgres has no statistics, and would read every post.
  const idsOfRefs = sql`array(
    select id from unnest(${array(refs, "text")}) as wanted,
      lateral (select id from ${posts} where ref = wanted offset 0) as named)`;
  const stored = await db()
    .select({ post: postColumns, source: posts.source, ref: posts.ref })
    .from(posts)
    .where(sql`${posts.id} = any(${idsOfRefs} || ${array([...ids.values()], "bigint")})`);

  const keyed = stored.map(({ post, source, ref }) => [refKey(source, ref), post] as const);
  const found = new Map(keyed.filter(([key]) => wanted.has(key)));
  const storedById = byId(stored.map(({ post }) => post));
  for (const [key, id] of ids) {
    const post = storedById.get(id);
    if (post) found.set(key, post);
  }
  return found;
}

/** Pairs each record whose post is among `known` with that post. */
export function withPosts(
  records: SiteRecord[],
  known: Map<RefKey, Post>,
): { record: ItemRecord; post: Post }[] {
  return records.filter(isItem).flatMap((record) => {
    const post = known.get(ownRef(record) ?? "");
    return post ? { record, post } : [];
  });
}

/** The refs of an account's posts in one source. */
export async function refsOfAuthor(handle: string, source: string): Promise<Set<string | null>> {
  const own = await db()
    .select({ ref: posts.ref })
    .from(posts)
    .innerJoin(accounts, eq(accounts.id, posts.authorId))
    .where(and(eq(foldedHandle, handle.toLowerCase()), eq(posts.source, source)));
  return new Set(own.map(({ ref }) => ref));
}

/** All that a record needs to know of the item that it names. */
export interface Linked {
  isThread: boolean;
  depth: number;
}

export function targetOf(post: Post): Linked {
  return { isThread: post.id === post.threadId, depth: post.ancestors.length };
}

/** Refuses a record whose links are invalid. Returns what later records need to know in order to link to it. */
export function checkLinks(record: ItemRecord, find: (ref: RefKey) => Linked | undefined): Linked {
  if (record.type === "thread") return { isThread: true, depth: 0 };

  const { at, thread, threadId, parent } = record;
  for (const link of SIDE_LINKS) {
    const ref = link === "replyTo" && record.replyToUrl ? undefined : refOfLink(record, link);
    if (ref && !find(ref)) refuseAsUnknown(at, link, record[link]);
  }

  const target = find(linkedRef(record) ?? "");
  if (threadId && !target?.isThread) refuseAt(at, `threadId: ${threadId} is not a thread`);
  if (thread && !target?.isThread) {
    refuseAt(at, `thread: ${JSON.stringify(thread)} is not the ref of an earlier thread`);
  }
  if (!parent) return { isThread: false, depth: 0 };

  if (!target) refuseAsUnknown(at, "parent", parent);
  if (target.depth >= MAX_COMMENT_DEPTH) {
    refuseAt(at, `parent: comments nest at most ${MAX_COMMENT_DEPTH} deep`);
  }
  return { isThread: false, depth: target.depth + 1 };
}

export function checkReactedTo({ at, post, postId }: ReactionRecord, isThere: boolean): void {
  if (isThere) return;
  if (postId) refuseAt(at, `postId: ${postId} is not a post`);
  refuseAsUnknown(at, "post", post);
}

export function refuseAsUnknown(at: string, field: string, ref: string | undefined): never {
  refuseAt(at, `${field}: ${JSON.stringify(ref)} is not the ref of an earlier item`);
}
