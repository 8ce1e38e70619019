// The addresses of a Discourse forum, and where they lead once it has moved here.
import { unescape } from "node:querystring";
import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { formerSlugs, forums } from "@/db/schema/forums";
import { idsByHandle } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { findForums } from "@/lib/content/forums/forum";
import { hashtagFor, labelOf, pathOfTag } from "@/lib/content/markdown/hashtags";
import { db } from "@/lib/platform/postgres/database";

/** A forum may stand in a folder, as in /forum/t/…. */
const FOLDER = String.raw`^(?:/[\w-]{2,})?`;
/** A slug is never a number, and Discourse finds a topic whatever its slug is. */
const TOPIC = new RegExp(
  String.raw`${FOLDER}/t/(?:(?!\d+/)[^/]+/)?(\d{1,10})(?:/(\d{1,7})|/last|/print)?/?$`,
);
const CATEGORY = new RegExp(String.raw`${FOLDER}/c/(.+?)(?:/(?:none|all))?(?:/l/\w+)?/?$`);
const USER = new RegExp(
  String.raw`${FOLDER}/u(?:sers)?/([^/]+)(?:/(?:summary|activity|badges)(?:/.*)?)?/?$`,
);
const TAG = new RegExp(String.raw`${FOLDER}/tag/([^/]+)(?:/\d+)?/?$`);
/** A deleted post leaves a gap in its topic's numbers. A link to it goes to a post this near before it. */
const NEAR_POSTS = 20;

export interface TopicPlace {
  topic: number;
  number: number;
}

export function placeIn(path: string): TopicPlace | undefined {
  const [, topic, number = 1] = TOPIC.exec(path) ?? [];
  return topic ? { topic: Number(topic), number: Number(number) } : undefined;
}

/** The one address by which a post is stored, of all that lead to it. */
export const pathOfPlace = ({ topic, number }: TopicPlace): string =>
  number > 1 ? `/t/${topic}/${number}` : `/t/${topic}`;

/** The stored addresses that may stand for this path, the best first. */
export function pathsNear(path: string): string[] {
  const place = placeIn(path);
  if (!place) return [];
  const numbers = Array.from({ length: NEAR_POSTS }, (_, back) => place.number - back);
  return [...new Set([...numbers, 1].map((number) => pathOfPlace({ ...place, number })))];
}

export const isPageOfDiscourse = (path: string): boolean =>
  [CATEGORY, USER, TAG].some((pattern) => pattern.test(path));

/** A category's forum has or once had this slug, by which links and later imports find it. */
export const slugOfCategory = (id: number | string): string => `category-${id}`;

export const SOURCE = "discourse";

const originsOf = (username: string): string => `${SOURCE}:${username.toLowerCase()}:`;
export const originOfUser = (username: string, id: number): string => originsOf(username) + id;

/** Where the address of a category, a user or a tag leads, if the viewer may know. */
export async function findDiscoursePage(
  path: string,
  viewerOf: () => Promise<Viewer>,
): Promise<string | undefined> {
  const [category, user, tag] = [CATEGORY, USER, TAG].map((it) => it.exec(path)?.[1]);
  if (path === "/categories") return "/forums";
  if (category) return findCategory(category, await viewerOf());
  if (user) return findUser(unescape(user), path);
  return tag ? pathOfTag(labelOf(hashtagFor(unescape(tag)))) : undefined;
}

/** It ends with the id. Older addresses end with the slug, or with "12-slug". */
async function findCategory(named: string, viewer: Viewer): Promise<string | undefined> {
  const last = named.split("/").at(-1)?.toLowerCase() ?? "";
  const id = /^(\d+)(?:-|$)/.exec(last)?.[1];
  const slugs = id ? [slugOfCategory(id), last] : [last];
  for (const slug of slugs) {
    const former = db()
      .select({ id: formerSlugs.forumId })
      .from(formerSlugs)
      .where(eq(formerSlugs.slug, slug));
    const [forum] = await findForums(
      viewer,
      sql`(${eq(forums.slug, slug)} or ${inArray(forums.id, former)})`,
    );
    if (forum) return `/f/${forum.slug}`;
  }
  return undefined;
}

/** An account that has the name here keeps its own address. */
async function findUser(username: string, path: string): Promise<string | undefined> {
  if (username.includes("\0")) return undefined;
  if (path === `/u/${username}` && (await idsByHandle([username.toLowerCase()])).size > 0)
    return undefined;
  const start = originsOf(username);
  const [account] = await db()
    .select({ handle: accounts.handle })
    .from(accounts)
    .where(
      and(sql`origin collate "C" between ${start} and ${`${start}~`}`, isNull(accounts.deletedAt)),
    )
    .limit(1);
  const target = account && `/u/${account.handle}`;
  return target === path.replace(/\/$/, "") ? undefined : target;
}
