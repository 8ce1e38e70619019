import { folded } from "@/lib/content/markdown/folded";
import { paragraphs, quoted, textToMarkdown } from "../text-to-markdown";

/** A quotation of more lines than this is folded away. */
const MAX_OPEN_LINES = 5;
const MAX_QUOTE_DEPTH = 6;

const QUOTE = /^ {0,4}> ?/;
/** Outlook quotes everything below this line, without a ">" on the quoted lines. */
const ORIGINAL = /^(-{2,} ?Original Message ?-{2,}|_{20,}\nFrom: .*)$/im;
/** The notes that a list's archiver leaves where it removed an attachment or an HTML part. */
const SCRUBBED =
  /^[ \t]*\[\[alternative HTML version deleted\]\]$|^-{14} next part -{14}\n(.+(\n|$))*/gm;

/** A line break that a mail program added when wrapping prose. Lines that look like code keep their breaks. */
const WRAPPED = /(?<=^(?!\s)[^\n<>={};|]{55,80}(?<=[\p{L}\p{N},.?!)'"])) ?\n(?=[\p{L}("'])/gmu;

export function mailToMarkdown(mail: string): string {
  const text = mail.replaceAll("\r\n", "\n").replaceAll(SCRUBBED, "");
  const end = ORIGINAL.exec(text)?.index ?? text.length;
  const original =
    text.slice(end) && folded("quote", "", quoted(convert(text.slice(end).split("\n"), 1)));
  return paragraphs(convert(text.slice(0, end).split("\n"), 0), original);
}

function convert(lines: string[], depth: number): string {
  const runs: { isQuote: boolean; lines: string[] }[] = [];
  for (const line of lines) {
    const isQuote = depth < MAX_QUOTE_DEPTH && QUOTE.test(line);
    const last = runs.at(-1);
    // An empty line inside a quotation does not end it.
    if (last && (last.isQuote === isQuote || line.trim() === "")) last.lines.push(line);
    else runs.push({ isQuote, lines: [line] });
  }

  const blocks = runs.map(({ isQuote, lines }) => {
    if (!isQuote) return textToMarkdown(lines.join("\n").replaceAll(WRAPPED, " "), { tags: false });
    const inner = lines.map((line) => line.replace(QUOTE, ""));
    const markdown = convert(inner, depth + 1);
    const isLong = depth === 0 && inner.filter((line) => line.trim()).length > MAX_OPEN_LINES;
    return markdown && (isLong ? folded("quote", "", quoted(markdown)) : quoted(markdown));
  });
  return paragraphs(...blocks);
}
