import { createHash } from "node:crypto";
import { readRecordLines } from "@/lib/records/lines";
import { isItem, type ItemRecord } from "@/lib/records/record";
import type { Format } from "./format";
import { peekText, readText } from "./read-text";

export const recordsFormat: Format = {
  name: "records",

  recognises: async (path) => (await peekText(path)).trimStart().startsWith("{"),

  async *read(path, { forum }) {
    const withForum = (input: unknown): unknown =>
      forum && isThread(input) ? { forum, ...input } : input;
    const repeats = new Map<string, number>();
    for await (const record of readRecordLines(readText(path), withForum)) {
      if (isItem(record)) record.ref ??= refFromContent(record, repeats);
      yield record;
    }
  },
};

function isThread(input: unknown): input is object {
  return typeof input === "object" && input !== null && "type" in input && input.type === "thread";
}

/** A record with no ref is known by what it says, so that importing its file again adds nothing. */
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
  const digest = createHash("sha256")
    .update(JSON.stringify(content))
    .digest()
    .toString("base64url", 0, 15);
  const repeat = (repeats.get(digest) ?? 0) + 1;
  repeats.set(digest, repeat);
  return `content:${digest}:${repeat}`;
}
