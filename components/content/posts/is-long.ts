import { decodeText } from "@/lib/content/markdown/excerpt";

/** More than fit on a line of the widest column. A Chinese character counts as two. */
const LINE_CHARACTERS = 100;
/** A clamp shows eight, and is not worth it for a line or two. */
const MAX_LINES = 10;

/** Whether a post is surely too long for a feed. It is judged by its text, because measuring it would move the page. */
export function isLong(html: string): boolean {
  if (html.includes("<details")) return false;
  const lines = decodeText(html).split("\n").filter(Boolean);
  const widths = lines.map((line) => line.replace(/[\u2e80-\uffff]/g, "..").length);
  return widths.reduce((sum, width) => sum + Math.ceil(width / LINE_CHARACTERS), 0) > MAX_LINES;
}
