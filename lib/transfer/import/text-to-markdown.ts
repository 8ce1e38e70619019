/** A URL in text. Only ASCII matches, since Chinese follows a link without a space. Final punctuation is left out. */
const URL_IN_TEXT =
  /(https?:\/\/(?:[\w~:/?#@!$&*+,;=%.-]|\([\w%.,-]*\))*(?:[\w/#=%~+-]|\([\w%.,-]*\)))/;
const INLINE = /[\\`*[\]<~|]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const BLOCK = /^(?:#{1,6}(?=\s|$)|>|[-+](?=\s|$)|[-=](?=[-=\s]*$)|:(?=::))/;
const NO_BREAK_SPACE = "\u00A0";

/** Returns Markdown that renders as the text was typed, with its links. With `tags`, a "#word" becomes a hashtag. */
export function textToMarkdown(text: string, { tags = true } = {}): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => convertLine(line.trimEnd(), tags))
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}

function convertLine(line: string, tags: boolean): string {
  const parts = line.split(URL_IN_TEXT).map((part, index) => {
    if (index % 2 === 1) return `<${part}>`;
    const escaped = part.replaceAll(INLINE, "\\$&");
    return tags ? escaped : escaped.replaceAll("#", "\\#");
  });
  return parts
    .join("")
    .replace(/^[ \t]+/, (indent) => indent.replaceAll("\t", "    ").replaceAll(" ", NO_BREAK_SPACE))
    .replace(BLOCK, "\\$&")
    .replace(/^(\d+)([.)](?=\s|$))/, "$1\\$2");
}

/** The text that represents, in a post, a file that cannot be shown. */
export const fileLabel = (name: string): string => textToMarkdown(`[${name}]`, { tags: false });

export const quoted = (markdown: string): string => markdown.replaceAll(/^/gm, "> ");

/** A Markdown link, or "" if `url` is not http(s). An image stays a link unless the site shows remote images. */
export function linkTo(url: string, label: string, { isImage = false } = {}): string {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return "";
  if (label === url && !isImage) return `<${new URL(url).href}>`;
  const text = textToMarkdown(label.replaceAll(/\s+/g, " "), { tags: false });
  return `${isImage ? "!" : ""}[${text}](<${new URL(url).href.replaceAll("\\", "%5C")}>)`;
}

export const paragraphs = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join("\n\n");
