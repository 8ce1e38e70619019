// A member's muted words hide others' posts and threads from them, as a mute hides an account's.
import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { uncacheAccounts } from "@/lib/accounts/credential-cache";
import type { Viewer } from "@/lib/accounts/viewer";
import { decodeText, startOf } from "@/lib/content/markdown/excerpt";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf, type Key } from "@/lib/platform/ids/key";
import { MAX_MUTED_HTML, MAX_MUTED_WORDS } from "@/lib/platform/limits";
import { db, isAnyOf, rows } from "@/lib/platform/postgres/database";
import { findWords, wordSchema } from "./find-words";

const POSTS_PER_QUERY = 100;

export const mutedWordsSchema = z
  .array(wordSchema)
  .max(MAX_MUTED_WORDS, `must be at most ${MAX_MUTED_WORDS}`);

export interface MutedWords {
  accountId: Id;
  words: string[];
}

/** A post's text, and its thread's title. Each comes with who wrote it, since nobody's own words are hidden from them. */
export interface Texts {
  id: Id;
  authorId: Id;
  text: string;
  starterId: Id | null;
  title: string | null;
}

export async function getMutedWords(accountId: Id): Promise<string[]> {
  const [own] = await db()
    .select({ words: accounts.mutedWords })
    .from(accounts)
    .where(eq(accounts.id, accountId));
  return own?.words ?? [];
}

export async function setMutedWords(accountId: Id, words: string[]): Promise<string[]> {
  const mutedWords = [...new Set(words.map((word) => word.trim()))];
  await uncacheAccounts([accountId]);
  await db().update(accounts).set({ mutedWords }).where(eq(accounts.id, accountId));
  return mutedWords;
}

/** Runs no query for a viewer who mutes none. */
async function mutedWordsOf(viewer: Viewer): Promise<MutedWords | undefined> {
  if (viewer.id === null || !viewer.mutesWords) return undefined;
  return { accountId: viewer.id, words: await getMutedWords(viewer.id) };
}

async function isMutedBy(
  { accountId, words }: MutedWords,
  writer: Id | null,
  text: string | null,
): Promise<boolean> {
  return writer !== accountId && text !== null && (await findWords(words, [text])).length > 0;
}

/** For a post that is shown away from its thread, under the thread's title. */
export async function isMutedWithTitle(muted: MutedWords, post: Texts): Promise<boolean> {
  if (post.authorId === muted.accountId) return false;
  return (
    (await isMutedBy(muted, post.starterId, post.title)) ||
    isMutedBy(muted, post.authorId, post.text)
  );
}

/** A repost has the text and the author of its original. */
export async function* textsOf(ids: Id[]): AsyncGenerator<Texts> {
  for (const batch of chunks([...new Set(ids)], POSTS_PER_QUERY)) {
    const found = await rows<Texts>(sql`
      select posts.id, shown.author_id as "authorId", left(shown.html, ${MAX_MUTED_HTML}) as text,
        threads.author_id as "starterId", threads.title
      from ${posts}
        join ${posts} as shown on shown.id = coalesce(posts.repost_of, posts.id)
        left join ${threads} on threads.id = shown.thread_id
      where ${isAnyOf(posts.id, batch, "bigint")}`);
    for (const post of found) yield { ...post, text: decodeText(startOf(post.text, Infinity)) };
  }
}

/** Those of the posts whose text has a word that the viewer has muted. */
export async function findMutedPosts(viewer: Viewer, ids: Id[]): Promise<Set<Id>> {
  const [muted, found] = [await mutedWordsOf(viewer), new Set<Id>()];
  if (!muted) return found;
  for await (const { id, authorId, text } of textsOf(ids))
    if (await isMutedBy(muted, authorId, text)) found.add(id);
  return found;
}

/** Those of the threads whose title has a word that the viewer has muted. */
export async function findMutedThreads(
  viewer: Viewer,
  all: { id: Id; title: string; author: { id: Id } }[],
): Promise<Set<Id>> {
  const [muted, found] = [await mutedWordsOf(viewer), new Set<Id>()];
  if (!muted) return found;
  for (const { id, title, author } of all)
    if (await isMutedBy(muted, author.id, title)) found.add(id);
  return found;
}

/** The last step of a feed's sift. */
export async function withoutMuted(viewer: Viewer, keys: Key[]): Promise<Key[]> {
  const [muted, found] = [await mutedWordsOf(viewer), new Set<Id>()];
  if (!muted) return keys;
  for await (const post of textsOf(keys.map(itemOf)))
    if (await isMutedWithTitle(muted, post)) found.add(post.id);
  return keys.filter((key) => !found.has(itemOf(key)));
}
