// Turns a file's bytes into text. `chardet` ranks the encodings that the file may be in, and the
// best one that its format allows is used.
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { analyse, type EncodingName } from "chardet";
import { codeOf, Refusal } from "@/lib/platform/errors";

type Bytes = AsyncIterable<Buffer>;
type Encodings = { allowed: EncodingName[]; sampleBytes: number };

/** A byte-order mark tells these apart, so a few bytes are enough. */
const UNICODE: Encodings = { allowed: ["UTF-8", "UTF-16LE", "UTF-16BE"], sampleBytes: 4 };
/** Chinese spreadsheets save GB18030. Only a CSV may use it, since Latin-1 "cafés" is valid GB18030 too. */
export const CSV: Encodings = { allowed: [...UNICODE.allowed, "GB18030"], sampleBytes: 65_536 };

/** The decoder drops a byte-order mark. If no allowed encoding fits, it has its default, UTF-8. */
function decoderFor(
  start: Buffer,
  { allowed, sampleBytes }: Encodings,
  fatal = false,
): TextDecoder {
  const best = analyse(start.subarray(0, sampleBytes)).find(({ name }) => allowed.includes(name));
  return new TextDecoder(best?.name, { fatal });
}

/** Streams a text file, and refuses it at the first byte that is not valid in its encoding. */
export async function* readText(path: string, encodings = UNICODE): AsyncGenerator<string> {
  const decoder = decoderFor(await peekBytes(path), encodings, true);
  try {
    for await (const bytes of createReadStream(path) as Bytes)
      yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    const problem = `is cut off, or is not ${decoder.encoding.toUpperCase()} text`;
    throw new Refusal("invalid_request", `${basename(path)} ${problem}.`);
  }
}

/** The start of a file, for recognising its format. Invalid bytes are replaced, not refused. */
export async function peekText(path: string, encodings = UNICODE): Promise<string> {
  const start = await peekBytes(path);
  const text = decoderFor(start, encodings).decode(start);
  return text.replace(/^\uFEFF/, "");
}

export async function isUtf16(path: string): Promise<boolean> {
  return decoderFor(await peekBytes(path), UNICODE).encoding.startsWith("utf-16");
}

async function peekBytes(path: string): Promise<Buffer> {
  for await (const bytes of createReadStream(path) as Bytes) return bytes;
  return Buffer.of();
}

export const isWebPage = (start: string): boolean =>
  /^\s*<(!doctype html|html|head|body)\b/i.test(start);
export const WEB_PAGE =
  "is a web page and not JSON, such as an error page or a page for signing in";
