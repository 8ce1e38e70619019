import { mkdir, stat } from "node:fs/promises";
import { basename, extname, join, parse, relative } from "node:path";
import { codeOf, Refusal } from "@/lib/platform/errors";
import { discourseFormat } from "./discourse/format";
import { filesUnder } from "./files/folders";
import { CSV, isWebPage, peekText, WEB_PAGE } from "./files/read-text";
import { unpack } from "./files/unpack";
import type { Format, ImportOptions } from "./format";
import { mboxFormat } from "./mbox/format";
import { mastodonFormat } from "./personal/mastodon";
import { twitterFormat } from "./personal/twitter";
import { weiboFormat } from "./personal/weibo";
import { recordsFormat } from "./records-format";
import { stackExchangeFormat } from "./stack-exchange/format";

const FORMATS = [
  discourseFormat,
  recordsFormat,
  stackExchangeFormat,
  mboxFormat,
  twitterFormat,
  mastodonFormat,
  weiboFormat,
];
/** Media files are not checked for a format: an archive may have thousands, and none identifies it. */
const MEDIA = /\.(jpe?g|png|gif|webp|avif|svg|mp[34]|mov|webm|woff2?|ttf)$/i;

const formatOf = (start: string, startAsCsv: string): Format | undefined =>
  FORMATS.find((it) => it.recognises(start, startAsCsv));

export interface Input {
  format: Format;
  paths: [string, ...string[]];
  /** A file's path within the input. */
  nameOf(path: string): string;
}

export async function detectFormat(
  path: string,
  scratch: string,
  { uploader, isUpload = uploader !== undefined }: ImportOptions,
): Promise<Input> {
  function refuse(problem: string): never {
    throw new Refusal("invalid_request", `${isUpload ? basename(path) : path} ${problem}.`);
  }
  const stats = await stat(path).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") refuse("does not exist");
    throw error;
  });
  if (stats.isFile() && stats.size === 0) refuse("is empty");

  const found = new Map<Format, [string, ...string[]]>();
  const strays: string[] = [];
  const all = await filesIn(path, stats.isDirectory(), scratch, isUpload);
  const nameOf = (file: string): string =>
    relative(file.startsWith(scratch) ? scratch : path, file);
  const candidates = all.filter((file) => file === path || !MEDIA.test(file));
  for (const file of candidates) {
    const start = await peekText(file);
    // A single file that starts with a JSON object is read as records, so that the error says what is wrong in it.
    const isLoneJson = candidates.length === 1 && /^\s*\{.*\}\s*$/m.exec(start)?.index === 0;
    const format =
      formatOf(start, start) ??
      // Telling a CSV's encoding is slow, and a folder may have many thousand files.
      formatOf(start, await peekText(file, CSV)) ??
      (isLoneJson ? recordsFormat : undefined);
    if (format) found.set(format, [...(found.get(format) ?? ([] as const)), file]);
    else if (start.trim() !== "" && !basename(file).startsWith(".")) strays.push(file);
  }

  const taker = [...found.keys()].find((it) => it.takes);
  if (taker) {
    const own = new Set(all.filter((file) => taker.takes?.(nameOf(file))));
    for (const [format, files] of found)
      if (format !== taker && files.every((it) => own.has(it))) found.delete(format);
    found.set(taker, [...new Set([...(found.get(taker) ?? []), ...own])] as Input["paths"]);
  }

  const [first, second] = found;
  if (!first) {
    const [lone] = strays;
    if (lone?.includes(".json") && isWebPage(await peekText(lone)))
      refuse(lone === path ? WEB_PAGE : `holds ${basename(lone)}, which ${WEB_PAGE}`);
    refuse(
      "is neither a file of records (one JSON object a line, or an array of them), nor a Mastodon, Twitter or Weibo archive, an mbox, a Stack Exchange dump or topics from Discourse",
    );
  }
  if (second) {
    const [one, other] = [first, second].map(
      ([format, [file]]) => `${format.name} (${basename(file)})`,
    );
    refuse(`holds both ${one} and ${other}. Import one at a time`);
  }
  const [format, paths] = first;
  const stray = strays.find((it) => paths.some((own) => extname(own) === extname(it)));
  if (stray && format.isSeries)
    refuse(
      `holds ${basename(stray)}, which does not start as ${format.name} does. Mend it, or move it away`,
    );
  if (uploader && format.isCommunal)
    refuse("holds other people's posts, which only the site's operator can import");
  return { format, paths, nameOf };
}

/** The input's files. A folder's gzips are unpacked too: a mailing list has one for each month. */
async function filesIn(
  path: string,
  isFolder: boolean,
  scratch: string,
  isUpload: boolean,
): Promise<string[]> {
  const candidates: string[] = [];
  for (const [index, file] of (isFolder ? await filesUnder(path) : [path]).entries()) {
    if (isFolder && !file.endsWith(".gz")) {
      candidates.push(file);
      continue;
    }
    // The folder takes the archive's name, because a dump's forum is named after its folder.
    const into = join(scratch, String(index), parse(file).name);
    await mkdir(into, { recursive: true });
    const unpacked = await unpack(file, into, isUpload);
    candidates.push(...(unpacked ? await filesUnder(into) : [file]));
  }
  return candidates;
}
