// The processes of one `dogear start` share a small file, in which each marks what it has changed. A mark can be
// read before the writer has answered, which no message could promise, and reading it takes a microsecond.
import { readSync, writeSync } from "node:fs";
import { crc32 } from "node:zlib";
import { processState } from "./runtime";

/** Two names that share a place only cause each other a needless reload. */
const PLACES = 512;
const mark = new Float64Array(1);

export const MARKS_BYTES = PLACES * mark.byteLength;

const shared = processState("siblings", () => ({ file: undefined as number | undefined }));

export function joinSiblings(file: number): void {
  shared().file = file;
}

export interface Mark {
  /** It differs after any sibling has called `renew`. In a lone process it never does. */
  read(): number;
  renew(): void;
}

export function siblingsMark(name: string): Mark {
  const position = (crc32(name) % PLACES) * mark.byteLength;
  return {
    read() {
      const { file } = shared();
      if (file === undefined) return 0;
      readSync(file, mark, 0, mark.byteLength, position);
      return mark[0] ?? 0;
    },
    renew() {
      const { file } = shared();
      if (file !== undefined)
        writeSync(file, Float64Array.of(Math.random()), 0, mark.byteLength, position);
    },
  };
}
