// Redirects from the URLs that imported posts had. Only the path and the query count, so that the old
// site's host name can simply be pointed at this one.
import { and, eq } from "drizzle-orm";
import { oldUrls, posts } from "@/db/schema/posts";
import { wasEverPublicSql } from "@/lib/access/sql";
import { ANONYMOUS, type Viewer } from "@/lib/accounts/viewer";
import { findOncePublic } from "@/lib/content/posts/post";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf, tx } from "@/lib/platform/postgres/database";
import { isAmongIds, prepared } from "@/lib/platform/postgres/prepared";
import { remembered } from "@/lib/platform/postgres/remembered";
import { keyUpTo } from "@/lib/platform/validation";
import { findDiscoursePage, pathsNear } from "./discourse-urls";

/** A key of this length, already percent-encoded, still fits in an index row. */
const MAX_KEY_CHARACTERS = 2000;
const MAX_PARAMETERS = 6;
const BASE = "http://old.invalid";

/** Paths that must never be redirected. Browsers cache a 301, so one on these would lock everybody out for good. */
const OWN_PATHS =
  /^\/((api\/v1|_next|media)\/|(sign-in|sign-up|setup|claim|welcome|qr|settings|admin|moderation)($|[/?]))/;

export const oldUrlSchema = keyUpTo(MAX_KEY_CHARACTERS).refine((url) => {
  const [key = ""] = /^(https?:\/)?\//i.test(url) && URL.canParse(url, BASE) ? keysOf(url) : [];
  return key !== "" && key.length <= MAX_KEY_CHARACTERS && !OWN_PATHS.test(key);
}, "must be an http(s) URL or a path, and not Dogear's front page, API, files, or pages for signing in, settings and staff");

/** A URL's lookup keys: the exact one, then those with fewer parameters, since a link may have gained a session id. */
function keysOf(url: string): string[] {
  const { pathname, searchParams } = new URL(url, BASE);
  const path = pathname.replace(/\/+$/, "").replaceAll(/%[\da-f]{2}/gi, (it) => it.toUpperCase());
  const parameters = [...searchParams].map((pair) => new URLSearchParams([pair]).toString()).sort();
  const subsets =
    parameters.length > MAX_PARAMETERS
      ? [parameters, []]
      : parameters.reduce<string[][]>((all, one) => all.flatMap((it) => [[...it, one], it]), [[]]);
  return subsets
    .sort((a, b) => b.length - a.length)
    .map((it) => (it.length > 0 ? `${path}?${it.join("&")}` : path));
}

/** Most sites have none, and their pages are spared the lookup. */
const hasOldUrls = remembered("has-old-urls", 1000, async () => {
  return (await db().select({ key: oldUrls.key }).from(oldUrls).limit(1)).length > 0;
});

/** Returns how many of the URLs already belonged to another post. */
export async function addOldUrls(wanted: { postId: Id; url: string }[]): Promise<number> {
  if (wanted.length === 0) return 0;
  hasOldUrls.forget();
  const values = wanted.map((it) => ({ ...it, key: keysOf(it.url)[0] ?? "" }));
  return (
    wanted.length -
    (await tx().insert(oldUrls).values(values).onConflictDoNothing().returning()).length
  );
}

/** The refs of the posts that have these paths. */
export async function findRefsAt(paths: string[]): Promise<Map<string, string | null>> {
  const known = await db()
    .select({ key: oldUrls.key, ref: posts.ref })
    .from(oldUrls)
    .innerJoin(posts, eq(posts.id, oldUrls.postId))
    .where(isAnyOf(oldUrls.key, paths, "text"));
  return new Map(known.map(({ key, ref }) => [key, ref]));
}

const selectOldUrls = prepared("old_urls", (db) =>
  db
    .select({ key: oldUrls.key, id: posts.id, threadId: posts.threadId })
    .from(oldUrls)
    .innerJoin(posts, eq(posts.id, oldUrls.postId))
    .where(and(isAmongIds(oldUrls.key), wasEverPublicSql())),
);

/** The path on this site to redirect an old URL to, if there is one that the viewer may know of. */
export async function findRedirect(
  requested: string,
  viewerOf = (): Promise<Viewer> => Promise.resolve(ANONYMOUS),
): Promise<string | undefined> {
  if (!(await hasOldUrls.read()) || !URL.canParse(requested, BASE)) return undefined;
  const { pathname } = new URL(requested, BASE);
  const keys = [...keysOf(requested), ...pathsNear(pathname)];
  const known = await selectOldUrls({ ids: keys });
  const [post] = keys.flatMap((key) => known.filter((it) => it.key === key));
  if (!post) return findDiscoursePage(pathname, viewerOf);
  if (!(await findOncePublic(await viewerOf(), post.id))) return undefined;
  return post.id === post.threadId ? `/t/${post.id}` : `/p/${post.id}`;
}
