import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import {
  MAX_HTML_CHARACTERS,
  MAX_HTML_GROWTH,
  MAX_TEXT_SECONDS,
  MAX_TOKENS,
  TOKENS_PER_CHARACTER,
} from "@/lib/platform/limits";
import { withinTime } from "@/lib/platform/process/pacing";
import { direction } from "./direction";
import { folds } from "./folds";
import { hashtags } from "./hashtags";
import { highlight } from "./highlight";
import { imagesAsLinks } from "./images";
import { links } from "./links";
import { mentions } from "./mentions";
import type { Env } from "./parser";
import { tokenBudget, withinBudget } from "./token-budget";

// With `html` off, markup in a post is escaped, and the only tags are those that Markdown makes.
const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true })
  .use(cjkFriendly)
  .use(folds)
  .use(links)
  .use(mentions)
  .use(hashtags)
  .use(imagesAsLinks)
  .use(highlight)
  .use(direction)
  .use(tokenBudget);
const { escapeHtml } = markdown.utils;

// A post's headings rank below the heading of its page.
markdown.core.ruler.push("lower_headings", ({ tokens }) => {
  for (const token of tokens)
    if (/^h[1-5]$/.test(token.tag)) token.tag = `h${Number(token.tag[1]) + 1}`;
});

export interface Rendered {
  /** This HTML is safe to put into a page as it is. */
  html: string;
  tags: string[];
}

type Tokens = ReturnType<typeof markdown.parse>;

/** Postgres cannot store a NUL, which "%00" in a link's text becomes. JSON takes six bytes for the others. */
const CONTROL_CHARACTER = /(?![\t\n\f\r\x7f-\x9f])\p{Cc}/gu;

const maxTokensOf = (body: string): number =>
  Math.min(TOKENS_PER_CHARACTER * body.length + 100, MAX_TOKENS);

const maxHtmlOf = (body: string): number =>
  Math.min(MAX_HTML_GROWTH * body.length + 1000, MAX_HTML_CHARACTERS);

/** Any text of this length is rendered within a few milliseconds, unless it has code to colour. */
export const isShortText = (body: string): boolean =>
  body.length <= 1000 && !/(?:```|~~~) *\w/.test(body);

/**
 * A text that would pass the limit on tokens, on HTML or on time is shown as it was written. This holds the
 * event loop, so a server calls `renderWithoutBlocking`.
 */
export function renderPost(body: string, handles?: Env["handles"]): Rendered {
  const render = (): Rendered | undefined => renderWithinLimits(body, handles);
  const rendered = isShortText(body) ? render() : withinTime(MAX_TEXT_SECONDS * 1000, render);
  const { html, tags } = rendered ?? { html: `<pre>${escapeHtml(body)}</pre>`, tags: [] };
  return { html: html.replaceAll(CONTROL_CHARACTER, "\uFFFD"), tags };
}

export function renderMarkdown(body: string): string {
  return renderPost(body).html;
}

/** Gives undefined for a text that makes too many tokens. */
export function parseMarkdown(body: string, env: Env = { tags: new Set() }): Tokens | undefined {
  return withinBudget(maxTokensOf(body), () => markdown.parse(body, { ...env }));
}

function renderWithinLimits(body: string, handles: Env["handles"]): Rendered | undefined {
  const tags = new Set<string>();
  const tokens = parseMarkdown(body, { tags, handles });
  // A text would also be lost if it rendered as nothing, as a lone link definition does.
  if (!tokens || (tokens.length === 0 && body.trim() !== "")) return undefined;
  // A long address that is cited many times is one string until now, so it is measured before it is copied.
  if (attributeSizeOf(tokens) > maxHtmlOf(body)) return undefined;
  const html = markdown.renderer.render(tokens, markdown.options, {}).trimEnd();
  return html.length <= maxHtmlOf(body) ? { html, tags: [...tags] } : undefined;
}

function attributeSizeOf(tokens: Tokens): number {
  let size = 0;
  for (const { attrs, children } of tokens) {
    if (children) size += attributeSizeOf(children);
    for (const [, value] of attrs ?? []) size += String(value).length;
  }
  return size;
}
