// Turns the HTML that Discourse has "cooked" into Markdown that reads the same.
import { folded } from "@/lib/content/markdown/folded";
import { newConverter } from "@/lib/content/markdown/from-html";
import { hashtagFor } from "@/lib/content/markdown/hashtags";
import { pathOfPlace } from "@/lib/transfer/records/discourse-urls";
import { htmlToMarkdown } from "../html-to-markdown";
import { linkTo, paragraphs, quoted } from "../text-to-markdown";
import type { Addresses } from "./addresses";
import { emojiFor } from "./emoji";

/** What Discourse puts around a post's words. */
const FURNITURE = `svg, .lightbox .meta, .quote-controls, img.avatar, img.site-icon, aside.onebox img:not(.emoji), a.anchor,
  .onebox .hidden, .show-more-container, .poll-info, .poll-buttons, .footnote-backref`;
const NO_LANGUAGE = /(<code class=")lang-(?:auto|nohighlight|plaintext)\b/g;
const BBCODE = new Map(Object.entries({ "bbcode-b": "**", "bbcode-i": "*", "bbcode-s": "~~" }));

export interface Surroundings {
  addresses: Addresses;
  handleOf(username: string): string | undefined;
}

export interface Converted {
  markdown: string;
  /** The uploads that it shows or links to. The text has each as `[label](<url>)`. */
  uploads: { url: string; label: string }[];
}

/** `poll` names the poll that is shown below the text, and so is left out of it. */
export type Convert = (html: string, at: string, poll?: string) => Converted;

type Replace = (content: string, node: HTMLElement) => string;
const block = (markdown: string): string => `\n\n${markdown}\n\n`;
const attribute = (node: Element | null | undefined, name: string): string =>
  node?.getAttribute(name) ?? "";
/** No rule here is for these. They are most of a post, and matching a selector is slow. */
const isPlain = ({ nodeName, className }: HTMLElement): boolean =>
  /^(BR|CODE|PRE|EM|STRONG|UL|OL|LI)$/.test(nodeName) || (nodeName === "P" && !className);
const isIn = (node: HTMLElement, selector: string): boolean =>
  Boolean(node.parentElement?.closest(selector));

export function cookedConverter({ addresses, handleOf }: Surroundings): Convert {
  let uploads: Converted["uploads"] = [];
  let shownPoll: string | undefined;
  const turndown = newConverter({ blankReplacement: replaceBlank });
  const rule = (selector: string, replace: Replace): void =>
    void turndown.addRule(selector, {
      filter: (node) => !isPlain(node) && node.matches(selector),
      replacement: replace,
    });

  // Whatever Discourse did not make a tag or a mention must not become one here, such as "#include".
  const escape = turndown.escape.bind(turndown);
  turndown.escape = (text) =>
    escape(text).replaceAll(/(?<![\w/\\])[#＃@](?=[\p{L}\p{N}_])/gu, (sign) =>
      sign === "＃" ? "&#xFF03;" : `\\${sign}`,
    );

  const linkWith = (label: string, target: string): string =>
    target
      ? `[${label.trim().replaceAll(/\s*\n\s*/g, " ")}](<${target.replaceAll("\\", "%5C")}>)`
      : label;
  function fileAt(written: string, label: string): string {
    const url = addresses.whole(written).replaceAll("\\", "%5C");
    if (addresses.isUpload(written)) uploads.push({ url, label });
    return linkWith(turndown.escape(label), url);
  }
  const image = (written: string, label: string): string =>
    addresses.whole(written) ? `!${fileAt(written, label)}` : "";
  function mention(username: string): string {
    const handle = handleOf(username);
    return handle ? `@${handle}` : turndown.escape(`@${username}`);
  }

  rule("a[href]:not([href^='#'])", (content, node) => {
    const [href, text] = [attribute(node, "href"), node.textContent.trim()];
    if (addresses.isUpload(href)) return node.querySelector("img") ? content : fileAt(href, text);
    const target = addresses.link(href);
    if (!/^(\/|https?:|mailto:)/.test(target)) return content;
    if (text === href && !target.startsWith("/") && !/[\s<>]/.test(href)) return `<${href}>`;
    // Here an image in a link would only be named, so an uploaded one stands beside its link.
    const isAroundUpload = addresses.isUpload(
      attribute(node.querySelector("img:not(.emoji)"), "src"),
    );
    return isAroundUpload
      ? `${content} ${linkWith("↗", target)}`
      : content.trim() && linkWith(content, target);
  });
  rule("img:not([src^='data:'])", (_, node) =>
    isIn(node, "a.lightbox") ? "" : image(attribute(node, "src"), attribute(node, "alt")),
  );
  rule("a.lightbox", (_, node) =>
    image(
      attribute(node, "href"),
      attribute(node.querySelector("img"), "alt") || attribute(node, "title"),
    ),
  );
  rule("img.emoji", (_, node) => {
    const name = attribute(node, "title") || attribute(node, "alt");
    return emojiFor(name) ?? emojiFor(`:${name}:`) ?? turndown.escape(name);
  });
  rule("video, audio, iframe, [data-video-src]", (content, node) => {
    const source =
      attribute(node, "data-video-src") ||
      attribute(node, "src") ||
      attribute(node.querySelector("source"), "src");
    const url = addresses.whole(source);
    return source ? block(fileAt(source, addresses.isUpload(source) ? "▶" : url)) : content;
  });
  rule("[data-youtube-id], .lazy-video-container", (_, node) => videoLinkOf(node));
  rule(".mention", (_, node) => mention(node.textContent.trim().replace(/^@/, "")));
  rule(".mention-group", (content) => content);
  rule("a.hashtag[href*='/tag'], a.hashtag-cooked[data-type=tag]", (_, node) =>
    hashtagFor(attribute(node, "data-slug") || node.textContent.trim().replace(/^#/, "")),
  );
  rule("span[class^='bbcode-']", (content, node) => {
    const mark = BBCODE.get(node.className) ?? "";
    return content.includes("\n\n") || !content.trim() ? content : mark + content + mark;
  });

  rule("aside.quote > .title", () => "");
  rule("aside.quote > blockquote", (content) => content);
  rule("aside.quote", (content, node) => block(quoted(paragraphs(creditOf(node), content.trim()))));
  function creditOf(quote: HTMLElement): string {
    const title = Array.from(quote.children).find((it) => it.matches(".title"));
    const [topic = 0, number = 1] = ["data-topic", "data-post"].map((name) =>
      Number(attribute(quote, name)),
    );
    const target = topic ? addresses.link(pathOfPlace({ topic, number })) : "";
    // A quote from another topic is headed by that topic's title.
    const heading = title?.querySelector("a[href]");
    if (heading)
      return linkWith(
        `**${turndown.escape(heading.textContent.trim())}**`,
        addresses.link(attribute(heading, "href")),
      );
    const username =
      attribute(quote, "data-username") || (title?.textContent.trim().replace(/:$/, "") ?? "");
    const handle = handleOf(username);
    if (!handle) return username && `${linkWith(turndown.escape(username), target)}:`;
    return `${target.startsWith("/") ? `[@${handle.replaceAll("_", "\\_")}](${target})` : `@${handle}`}:`;
  }

  rule("aside.onebox", (content) => block(quoted(content.trim())));
  rule(
    "aside.onebox h1, aside.onebox h2, aside.onebox h3, aside.onebox h4",
    (content) => content.trim() && block(`**${content.trim()}**`),
  );
  rule("summary", () => "");
  rule("details", (content, node) =>
    block(folded("quote", node.querySelector("summary")?.textContent.trim() ?? "", content.trim())),
  );
  rule(".spoiler", (content) => block(folded("warning", "", content.trim())));
  rule(".poll", (content, node) =>
    attribute(node, "data-poll-name") === shownPoll
      ? block(turndown.escape(node.querySelector(".poll-title")?.textContent.trim() ?? ""))
      : block(content),
  );
  rule(FURNITURE, () => "");

  return (html, at, poll) => {
    [uploads, shownPoll] = [[], poll];
    const markdown = htmlToMarkdown(html.replaceAll(NO_LANGUAGE, "$1"), at, (it) =>
      turndown.turndown(it),
    );
    return { markdown, uploads: uploads.filter(({ url }) => markdown.includes(`](<${url}>)`)) };
  };

  /** Turndown passes an element without text to no rule. */
  function replaceBlank(content: string, node: HTMLElement & { isBlock?: boolean }): string {
    if (node.matches("[data-youtube-id]")) return videoLinkOf(node);
    if (node.matches("[data-video-src]"))
      return block(fileAt(attribute(node, "data-video-src"), "▶"));
    if (node.matches(".chcklst-box")) return node.matches(".checked") ? "☑ " : "☐ ";
    return node.isBlock ? block(content) : content;
  }
}

function videoLinkOf(node: HTMLElement): string {
  const id = attribute(node, "data-youtube-id");
  const url = id
    ? `https://www.youtube.com/watch?${new URLSearchParams({ v: id })}`
    : attribute(node.querySelector("a"), "href");
  const title = attribute(node, "data-youtube-title") || attribute(node, "data-video-title");
  return block(linkTo(url, title ? `▶ ${title}` : url));
}
