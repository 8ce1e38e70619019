// What a page says of itself, in its Open Graph tags or else in its plain HTML.
import { decodeBuffer } from "encoding-sniffer";
import { Parser } from "htmlparser2";
import type { Task } from "@/lib/platform/helpers/task";
import { MAX_CARD_TEXT_CHARACTERS } from "@/lib/platform/limits";
import type { Download } from "./download";

export interface PageFacts {
  title: string;
  description: string;
  imageUrl: string | undefined;
}

export const readPageTask: Task<Download, PageFacts> = {
  name: "read_page",
  helper: "text",
  run({ url, charset, bytes }) {
    const options = { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" };
    const said = readTags(decodeBuffer(Buffer.from(bytes), options));
    const first = (name: string): string =>
      said.get(`og:${name}`) ?? said.get(`twitter:${name}`) ?? said.get(name) ?? "";
    const image = first("image");
    return {
      title: toLine(first("title")),
      description: toLine(first("description")),
      imageUrl: image && URL.canParse(image, url) ? new URL(image, url).href : undefined,
    };
  },
};

/** The parser slows down with each element that is left open. No page's head has this many. */
const MAX_ELEMENTS = 5000;

/** The first `meta` of each name, and the first `title`. */
function readTags(html: string): Map<string, string> {
  const said = new Map<string, string>();
  const note = (name: string, text = ""): void =>
    void (text.trim() && !said.has(name) && said.set(name, text));
  let [elements, text] = [0, ""];
  const parser: Parser = new Parser({
    onopentag(tag, { property, name = "", content }) {
      if (tag === "meta") note((property ?? name).toLowerCase(), content);
      if (++elements > MAX_ELEMENTS) parser.pause();
      text = "";
    },
    ontext: (part) => void (text += part),
    onclosetag: (tag) => void (tag === "title" && note("title", text)),
  });
  parser.end(html);
  return said;
}

function toLine(text: string): string {
  const line = text.replaceAll(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ").trim();
  const characters = [...line.slice(0, 2 * MAX_CARD_TEXT_CHARACTERS + 2)];
  if (characters.length <= MAX_CARD_TEXT_CHARACTERS) return line;
  return `${characters.slice(0, MAX_CARD_TEXT_CHARACTERS - 1).join("")}…`;
}
