import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { folds } from "./folds";
import { hashtags } from "./hashtags";

// With `html` off, markup in a post is escaped, and the only tags are those that Markdown makes.
const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true })
  .use(cjkFriendly)
  .use(folds)
  .use(hashtags);
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

const LINK_REL = "nofollow ugc";

// "index.md" and "setup.py" are file names far more often than they are hosts.
markdown.linkify.set({ fuzzyLink: false });

markdown.validateLink = (url: string): boolean => {
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(url.trim())?.[1]?.toLowerCase();
  return scheme === undefined || ["http", "https", "mailto"].includes(scheme);
};

markdown.core.ruler.push("mark_links", (state) => {
  for (const block of state.tokens) {
    let isInLink = false;
    for (const token of block.children ?? []) {
      if (token.type === "link_open") token.attrSet("rel", LINK_REL);
      if (token.tag === "a") isInLink = token.type === "link_open";
      if (token.type === "image") token.meta = { isInLink };
    }
  }
});

// An image is shown as a link, since loading it would tell another site who reads the post.
rules.image = (tokens, index, options, env, renderer) => {
  const image = tokens[index];
  const source = escapeHtml(String(image?.attrGet("src") ?? ""));
  const label = escapeHtml(renderer.renderInlineAsText(image?.children ?? [], options, env));
  if (image?.meta?.isInLink) return `<span class="image">${label || source}</span>`;
  return `<a class="image" href="${source}" rel="${LINK_REL}">${label || source}</a>`;
};

const REMOTE_IMAGE = /<a class="image" href="(https?:\/\/[^"]*)" rel="[^"]*">([^<]*)<\/a>/gi;

export const hasRemoteImages = (html: string): boolean => html.includes('<a class="image"');

/** Done when a post is shown, so that the admin's choice holds for every post, old or new. */
export const showRemoteImages = (html: string): string =>
  html.replace(REMOTE_IMAGE, '<img src="$1" alt="$2" loading="lazy" referrerpolicy="no-referrer">');

/** Ordinary Markdown never comes near this. A long link cited many times, or a ragged table, can pass it. */
const MAX_GROWTH = 40;
const CHARACTERS_PER_TAG = 10;

/** Gives HTML that is safe to put into a page as it is. */
export function renderMarkdown(body: string): string {
  return renderPost(body).html;
}

/** The same, with the names of the tags in it. */
export function renderPost(body: string): { html: string; tags: string[] } {
  const env = { tags: new Set<string>() };
  const tokens = markdown.parse(body, env);
  const isBloated = sizeOf(tokens) > MAX_GROWTH * body.length + 1000;
  // It would also be lost if it rendered as nothing, as a lone link definition does.
  if (isBloated || (tokens.length === 0 && body.trim() !== ""))
    return { html: `<pre>${escapeHtml(body)}</pre>`, tags: [] };

  // A link's text is decoded, so "%00" in a URL comes out as a NUL, which Postgres cannot store.
  const html = markdown.renderer
    .render(tokens, markdown.options, env)
    .trimEnd()
    .replaceAll("\0", "\uFFFD");
  return { html, tags: [...env.tags] };
}

/** Roughly how much markup the tokens will make. */
function sizeOf(tokens: ReturnType<typeof markdown.parse>): number {
  let size = 0;
  for (const { attrs, children } of tokens) {
    size += CHARACTERS_PER_TAG + (children ? sizeOf(children) : 0);
    for (const [, value] of attrs ?? []) size += String(value).length;
  }
  return size;
}
