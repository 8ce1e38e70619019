import { writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { FORMATS, STORED_NAME } from "@/lib/content/media/formats";
import { isJsonArray, readJsonLines } from "@/lib/transfer/records/lines";
import {
  filesOf,
  isItem,
  parseRecord,
  type ItemRecord,
  type SiteRecord,
} from "@/lib/transfer/records/record";
import { parseAt } from "@/lib/transfer/records/refuse-at";
import { fileWithin } from "./files/folders";
import { readJson } from "./files/read-json";
import { peekText, readText } from "./files/read-text";
import type { Format, ReadOptions } from "./format";
import { keepOwn } from "./personal/own-records";
import { shortDigest } from "./short-digest";

/** A part of a stored file, in an export. */
const fileRecordSchema = z.strictObject({
  type: z.literal("file"),
  name: z.string().regex(STORED_NAME, `must be a SHA-256 and .${Object.keys(FORMATS).join(", .")}`),
  part: z.int().min(0),
  data: z.string(),
});
export type FileRecord = z.input<typeof fileRecordSchema>;

export const recordsFormat: Format = {
  name: "records",
  isSeries: true,
  isStrict: true,
  recognises: (start) =>
    /^\s*(\{[^\n]*|\[\s*\{[^]*)"type"\s*:\s*"(site|account|follow|mute|block|warning|note|forum|watch|thread|post|like|bookmark|share|vote|group|membership|conversation|message|file)"/.test(
      start,
    ),

  read(paths, options) {
    async function* all(): AsyncGenerator<SiteRecord> {
      for (const path of paths)
        yield* readFile(path, paths.length > 1 ? basename(path) : "", options);
    }
    return options.uploader ? keepOwn(all(), options.uploader, options) : all();
  },
};

async function* readInputs(
  path: string,
  name: string,
): AsyncGenerator<{ input: unknown; at: string }> {
  if (!isJsonArray(await peekText(path))) yield* readJsonLines(readText(path), name);
  else for await (const { value, at } of readJson(path, "$.*")) yield { input: value, at };
}

async function* readFile(
  path: string,
  name: string,
  options: ReadOptions,
): AsyncGenerator<SiteRecord> {
  const { forum, as, scratch } = options;
  const repeats = new Map<string, number>();
  for await (const { input, at } of readInputs(path, name)) {
    const { type } = (input ?? {}) as { type?: unknown };
    if (type === "file") {
      const { name, part, data } = parseAt(at, fileRecordSchema, input);
      await writeFile(join(scratch, name), data, {
        encoding: "base64",
        flag: part === 0 ? "w" : "a",
      });
      continue;
    }

    const defaults =
      type === "thread" ? { author: as, forum } : type === "post" ? { author: as } : {};
    const record = parseRecord(input, at, defaults);
    if (isItem(record)) record.ref ??= refFromContent(record, repeats);
    for (const { file, preview } of filesOf(record)) {
      for (const named of preview ? [file, preview] : [file]) {
        const found =
          (basename(named) === named && (await fileWithin(scratch, named))) ||
          (await fileWithin(dirname(path), named));
        if (found) record.paths = { ...record.paths, [named]: found };
        else if (named === file) options.warn("missing_file");
      }
    }
    yield record;
  }
}

/** A record without a ref gets one from its content, so that importing its file again adds nothing. */
function refFromContent(record: ItemRecord, repeats: Map<string, number>): string {
  const place =
    record.type === "thread" ? [record.forum, record.title] : [record.thread, record.parent];
  const content = [
    record.type,
    ...place,
    record.author.toLowerCase(),
    record.publishedAt,
    record.body,
  ];
  const digest = shortDigest(JSON.stringify(content));
  const repeat = (repeats.get(digest) ?? 0) + 1;
  repeats.set(digest, repeat);
  return `content:${digest}:${repeat}`;
}
