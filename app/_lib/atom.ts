import { Feed } from "feed";
import type { Account } from "@/lib/accounts/account";
import type { MediaView } from "@/lib/content/media/view";
import { errorResponse } from "@/lib/http/errors";
import { runtime } from "@/lib/platform/process/runtime";

interface Entry {
  path: string;
  title: string;
  html?: string;
  media?: MediaView[];
  author: Account;
  publishedAt: string;
  editedAt: string | null;
}

interface AtomFeed {
  path: string;
  title: string;
  entries: Entry[];
}

export const feedPathOf = (path: string): string => `${path}/feed.atom`;

export function atomRoute<Params>(
  load: (params: Params) => Promise<AtomFeed>,
): (request: Request, context: { params: Promise<Params> }) => Promise<Response> {
  return (_request, { params }) => params.then(load).then(toResponse).catch(errorResponse);
}

// XML cannot hold these characters, not even escaped.
// eslint-disable-next-line no-control-regex
const NOT_IN_XML = /[\x00-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/g;

/** Escapes a title, which the `feed` library writes as HTML. */
const asHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function htmlOfMedia({ kind, url, alt, name }: MediaView): string {
  const source = new URL(url, runtime().config.url).href;
  const label = asHtml(name ?? alt).replaceAll('"', "&quot;");
  return kind === "image"
    ? `<p><img src="${source}" alt="${label}"></p>`
    : `<p><a href="${source}">${label || source}</a></p>`;
}

/** A feed's reader does not know which site a path belongs to. */
const withFullAddresses = (html: string): string =>
  html.replaceAll(/ (href|src)="\/(?!\/)/g, ` $1="${runtime().config.url}/`);

function toResponse({ path, title, entries }: AtomFeed): Response {
  const { url } = runtime().config;
  const times = entries.map(({ editedAt, publishedAt }) => Date.parse(editedAt ?? publishedAt));
  const feed = new Feed({
    id: url + path,
    link: url + path,
    title,
    updated: new Date(Math.max(0, ...times)),
    generator: "Dogear",
    feedLinks: { atom: url + feedPathOf(path) },
  });
  for (const { author, media = [], ...entry } of entries) {
    feed.addItem({
      id: url + entry.path,
      link: url + entry.path,
      title: asHtml(entry.title),
      content: [
        entry.html && withFullAddresses(entry.html),
        ...media.filter((it) => !it.isInline).map(htmlOfMedia),
      ].join(""),
      author: [{ name: author.name, link: `${url}/u/${author.handle}` }],
      published: new Date(entry.publishedAt),
      date: new Date(entry.editedAt ?? entry.publishedAt),
    });
  }
  const headers = { "content-type": "application/atom+xml; charset=utf-8" };
  return new Response(feed.atom1().replace(NOT_IN_XML, ""), { headers });
}
