import { posts } from "@/db/schema/posts";
import { isPublished, isRemoved } from "@/lib/access/status";
import { tableContent } from "@/lib/lists/check/table-content";
import { forAudience, namedList, type Entry, type List } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey, type Key } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";
import { postColumns, type Post } from "./post";

export const profileList = (author: Id): List => namedList(`profile:${author}`);
export const repliesList = (author: Id): List => namedList(`replies:${author}`);
/** An account's posts of any kind that have an image or a video. */
export const mediaList = (author: Id): List => namedList(`media:${author}`);
export const threadList = (thread: Id): List => namedList(`thread:${thread}`);
export const threadAuthorList = (thread: Id, author: Id): List =>
  namedList(`thread-author:${thread}:${author}`);
/** Everything below a post or a comment, at any depth. */
export const commentsList = (post: Id): List => namedList(`comments:${post}`);
export const topCommentsList = (post: Id): List =>
  namedList(`top-comments:${post}`, { lock: "top comments" });

export const tagList = (tag: string): List => namedList(`tag:${tag}`);
/** The posts that have a location. The list keeps its released name. */
export const locatedList = (): List => namedList("placed");

/** Where an author finds those of their posts that the public cannot. */
export const SHELVES = ["unpublished", "removed", "private"] as const;
export type Shelf = (typeof SHELVES)[number];
export const shelfList = (shelf: Shelf, author: Id): List => namedList(`${shelf}:${author}`);

export function shelfOf({ status }: Post): Shelf {
  if (status === "private") return status;
  return isRemoved(status) ? "removed" : "unpublished";
}

// A job keeps the hot lists: see `lib/discovery/hot`.
export const hotProfileList = (author: Id): List =>
  namedList(`profile-hot:${author}`, { ranked: true });
export const hotCommentsList = (post: Id): List =>
  namedList(`comments-hot:${post}`, { ranked: true });
export const hotTopCommentsList = (post: Id): List =>
  namedList(`top-comments-hot:${post}`, { ranked: true });
export const trendingList = (): List => namedList("trending", { ranked: true });

type Listed = Pick<Post, "authorId" | "followersOf" | "closedIn">;

/** Where a post stands in a list that gathers posts from the whole site. A post for followers is in none. */
export function inSiteList({ followersOf, closedIn }: Listed, list: List): List[] {
  return followersOf ? [] : [forAudience(list, closedIn)];
}

/** Where a post stands in one of its author's lists. Those have no part for another account's followers. */
export function inAuthorList(
  { authorId, followersOf, closedIn }: Listed,
  listOf: (author: Id) => List,
): List[] {
  return followersOf && followersOf !== authorId
    ? []
    : [forAudience(listOf(authorId), followersOf ?? closedIn)];
}

/** The lists by time that a post is in now. */
export function entriesOf(post: Post): Entry[] {
  if (isPublished(post)) return entriesWhenPublished(post);
  return post.repostOf ? [] : at(keyOfPost(post), [shelfList(shelfOf(post), post.authorId)]);
}

export function isProfilePost({ threadId, ancestors }: Post): boolean {
  return threadId === null && ancestors.length === 0;
}

/** Prefix 0 is kept for a thread's opening post, which sorts first there whatever its date. */
export function keyOfPost({ id, publishedAt }: Pick<Post, "id" | "publishedAt">): Key {
  return makeKey(Math.max(publishedAt.getTime(), 1), id);
}

const at = (key: Key, lists: List[]): Entry[] => lists.map((list) => ({ list, key }));

export function entriesWhenPublished(post: Post): Entry[] {
  const bySubject = [
    ...post.tags.flatMap((tag) => inSiteList(post, tagList(tag))),
    ...(post.latitude === null ? [] : inSiteList(post, locatedList())),
    ...(post.hasMedia ? inAuthorList(post, mediaList) : []),
  ];
  return [...ownEntriesOf(post), ...at(keyOfPost(post), bySubject)];
}

function ownEntriesOf(post: Post): Entry[] {
  const { id, authorId, threadId, ancestors } = post;
  const key = keyOfPost(post);
  if (threadId) {
    const inThread = [threadList(threadId), threadAuthorList(threadId, authorId)];
    const keyInThread = id === threadId ? makeKey(0, id) : key;
    return [...at(keyInThread, inThread), ...at(key, inAuthorList(post, repliesList))];
  }
  if (ancestors.length > 0)
    return at(key, [...ancestors.map(commentsList), ...inAuthorList(post, repliesList)]);
  return at(key, inAuthorList(post, profileList));
}

export const postContent = tableContent({
  kinds: [
    "profile",
    "replies",
    "thread",
    "thread-author",
    "comments",
    "tag",
    "placed",
    "media",
    ...SHELVES,
  ],
  id: posts.id,
  select: () => db().select(postColumns).from(posts),
  entriesOf,
});
