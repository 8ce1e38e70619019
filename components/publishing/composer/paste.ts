import type { ClipboardEvent } from "react";
import { markdownOf } from "@/lib/content/markdown/from-html";
import { insert, insertBlock, isAddress, isInCode, makeLink } from "./formatting";

/** An editor of code copies its text as coloured spans, which are better pasted as they read. */
const FORMATTING = /<(a|b|strong|i|em|s|del|code|pre|blockquote|[ou]l|h[1-6]|table)[\s>]/i;
/** Markdown that would not work in the middle of a line. */
const BLOCK = /\n|^(#+|>|-|\d+\.) /;
/** Longer HTML would hold up the page, and make more text than a post can have. */
const MAX_HTML_CHARACTERS = 500_000;

/** Makes rich text into Markdown, and an address that is pasted over words into a link. */
export function pasteAsMarkdown(event: ClipboardEvent<HTMLTextAreaElement>): void {
  const { currentTarget: area, clipboardData } = event;
  const [text, html] = [
    clipboardData.getData("text/plain").trim(),
    clipboardData.getData("text/html"),
  ];
  const before = area.value.slice(0, area.selectionStart);
  if (!text || isInCode(before)) return;

  if (isAddress(text)) {
    const selected = area.value.slice(area.selectionStart, area.selectionEnd).trim();
    if (!selected || isAddress(selected) || selected.includes("\n") || before.endsWith("]("))
      return;
    makeLink(area, text);
  } else {
    const markdown =
      html.length <= MAX_HTML_CHARACTERS && FORMATTING.test(html) && markdownOf(html);
    if (!markdown) return;
    (BLOCK.test(markdown) ? insertBlock : insert)(area, markdown);
  }
  event.preventDefault();
}
