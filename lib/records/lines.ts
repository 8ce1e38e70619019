import { MAX_LINE_CHARACTERS } from "@/lib/platform/limits";
import { parseJson } from "@/lib/platform/validation";
import { parseRecord, refuseAt, type SiteRecord } from "./record";

type Text = AsyncIterable<string> | Iterable<string>;

/** Reads one record a line. `complete` may fill in what a line leaves out. */
export async function* readRecordLines(
  text: Text,
  complete: (input: unknown) => unknown = (input) => input,
): AsyncGenerator<SiteRecord> {
  for await (const { line, at } of splitLines(text)) {
    if (line.trim() !== "") yield parseRecord(complete(parseJson(line, at)), at);
  }
}

/** Unlike `readline`, it will not gather a file with no line breaks into memory. */
async function* splitLines(text: Text): AsyncGenerator<{ line: string; at: string }> {
  let number = 1;
  let rest = "";
  for await (const chunk of text) {
    const lines = chunk.split("\n");
    lines[0] = rest + (lines[0] ?? "");
    rest = lines.pop() ?? "";
    for (const line of lines) yield { line, at: `line ${number++}` };
    if (rest.length > MAX_LINE_CHARACTERS) refuseAt(`line ${number}`, "is longer than 8 MB");
  }
  yield { line: rest, at: `line ${number}` };
}
