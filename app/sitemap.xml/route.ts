// An index, with one sitemap for each page of each forum's threads.
import { HANDLE_PATTERN } from "@/lib/accounts/account";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { forumThreads, readAllForums } from "@/lib/content/forums/list-definitions";
import type { ThreadView } from "@/lib/content/forums/view";
import { errorResponse } from "@/lib/http/errors";
import { valuesOf } from "@/lib/lists/page";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { runtime } from "@/lib/platform/process/runtime";
import { isSwitchedOff, refuseIfOff } from "@/lib/site/switched-off";

const limit = String(MAX_PAGE_SIZE);
/** A sitemap may have 50,000 URLs. */
const MAX_PAGES_OF_THREAD = 240;

export function GET(request: Request): Promise<Response> {
  const { forum, page } = Object.fromEntries(new URL(request.url).searchParams);
  return (forum === undefined ? index() : sitemapOf(forum, page)).catch(errorResponse);
}

async function index(): Promise<Response> {
  const forums = (await isSwitchedOff("forum")) ? [] : await readAllForums(ANONYMOUS);
  const sitemaps = forums.flatMap(({ slug, counts }) => {
    const length = Math.max(Math.ceil(counts.threads / MAX_PAGE_SIZE), 1);
    return Array.from({ length }, (_, at) => ({
      path: `/sitemap.xml?forum=${slug}&amp;page=${at + 1}`,
    }));
  });
  return xml("sitemapindex", "sitemap", sitemaps);
}

async function sitemapOf(slug: string, page: string | undefined): Promise<Response> {
  await refuseIfOff("forum");
  const read = await forumThreads.read(ANONYMOUS, { slug, page, limit, order: "newest" });
  const threads = valuesOf(read.page.items);
  const handles = new Set(threads.map(({ author }) => author.handle));
  return xml("urlset", "url", [
    ...(read.page.page === 1 ? [{ path: `/f/${slug.toLowerCase()}` }] : []),
    ...threads.map(({ id, lastPostAt }) => ({ path: `/t/${id}`, changedAt: lastPostAt })),
    ...threads.flatMap(laterPagesOf),
    ...[...handles]
      .filter((handle) => HANDLE_PATTERN.test(handle))
      .map((handle) => ({ path: `/u/${handle}` })),
  ]);
}

/** Lists a thread's later pages, which crawlers cannot reach by the pager: its links carry a pin (see robots.txt). */
function laterPagesOf({ id, counts }: ThreadView): { path: string }[] {
  const pages = Math.min(Math.ceil(counts.posts / DEFAULT_PAGE_SIZE), MAX_PAGES_OF_THREAD);
  return Array.from({ length: pages - 1 }, (_, at) => ({ path: `/t/${id}?page=${at + 2}` }));
}

/** Slugs, handles and ids have no character that XML would need escaped. */
function xml(
  root: string,
  element: string,
  entries: { path: string; changedAt?: string }[],
): Response {
  const lines = entries.map(({ path, changedAt }) => {
    const lastmod = changedAt ? `<lastmod>${changedAt}</lastmod>` : "";
    return `<${element}><loc>${runtime().config.url}${path}</loc>${lastmod}</${element}>`;
  });
  const body = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`,
    ...lines,
    `</${root}>`,
  ];
  return new Response(body.join("\n"), { headers: { "content-type": "application/xml" } });
}
