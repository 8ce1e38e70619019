import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { codeOf, Refusal } from "@/lib/platform/errors";

/** Streams a text file. It is UTF-8 unless a byte-order mark says UTF-16; the mark is dropped. */
export async function* readText(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(encodingOf(bytes), { fatal: true });
      yield decoder.decode(bytes, { stream: true });
    }
    yield decoder?.decode() ?? "";
  } catch (error) {
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    const problem = `is cut off, or is not ${decoder?.encoding.toUpperCase()} text`;
    throw new Refusal("invalid_request", `${basename(path)} ${problem}.`);
  }
}

/** Enough of a file's start to tell its format by. Empty for a folder or a missing file. */
export async function peekText(path: string): Promise<string> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return "";
  for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  }
  return "";
}

function encodingOf(start: Buffer): string {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  if (start[0] === 0xfe && start[1] === 0xff) return "utf-16be";
  return "utf-8";
}
