// A post's Markdown and its files.
import { extname } from "node:path";
import { uniqueBy } from "@/lib/platform/collections";
import { MAX_ALT_CHARACTERS, MAX_FILE_NAME_CHARACTERS, MAX_FILES } from "@/lib/platform/limits";
import type { ReadOptions } from "../format";
import { cut, storable } from "../names";
import { fileNameOf } from "./addresses";
import type { Converted } from "./cooked";
import type { Post } from "./shapes";

const CODE = /^(```+)[^]*?^\1|`[^`\n]+`/gm;
/** In a source: HTML, BBCode, an upload, a tag, a mention, and a footnote. */
const OWN_SYNTAX =
  /<\/?[a-z!](?![a-z]*:\/\/)|\[\/?[a-z]+[\]=](?!\()|upload:\/\/|(?<![\w/])[#＃@][\p{L}\p{N}_]|\[\^|\^\[/iu;
/** In the HTML: anything that plain Markdown does not make. */
const OWN_MARKUP =
  /<(img|aside|iframe|video|audio|details|span|div(?! class="md-table"))\b|<a [^>]*class="(?!anchor)/;

/** The author's own source where it reads the same here, and otherwise what its HTML converts to. */
export function markdownFor({ raw, cooked }: Post, { markdown, uploads }: Converted): string {
  const hasOwnLinks = markdown.includes("](</") || /href="\//.test(cooked) || uploads.length > 0;
  const isPlain =
    raw && !hasOwnLinks && !OWN_MARKUP.test(cooked) && !OWN_SYNTAX.test(raw.replaceAll(CODE, ""));
  return storable(isPlain ? raw : markdown);
}

export interface Files {
  media?: { file: string; alt: string; name: string }[];
  paths?: Record<string, string>;
}

/** An upload that the input lacks stays a link to the old site. `onDisk` has the input's uploads by name. */
export function filesFor(
  { uploads }: Converted,
  onDisk: Map<string, string>,
  { warn }: ReadOptions,
): Files {
  const wanted = uniqueBy(uploads, ({ url }) => url);
  const held = wanted.flatMap((it) => {
    const path = onDisk.get(fileNameOf(it.url));
    return path ? { ...it, path } : [];
  });
  const kept = held.slice(0, MAX_FILES);
  warn("missing_file", wanted.length - held.length);
  warn("bad_file", held.length - kept.length);
  if (kept.length === 0) return {};
  return {
    media: kept.map(({ url, label }) => ({
      file: url,
      alt: label === "▶" ? "" : cut(storable(label), MAX_ALT_CHARACTERS),
      name: cut(storable(extname(label) ? label : fileNameOf(url)), MAX_FILE_NAME_CHARACTERS),
    })),
    paths: Object.fromEntries(kept.map(({ url, path }) => [url, path])),
  };
}
