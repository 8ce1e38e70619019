import { withTempFolder } from "@/lib/platform/process/temp-folder";
import {
  emptyResult,
  noteSkipped,
  noteWarning,
  type ImportResult,
} from "@/lib/transfer/records/result";
import { readOrSkip } from "./bad-items";
import { detectFormat, type Input } from "./detect-format";
import type { ImportOptions, ReadOptions } from "./format";
import { importRecords, type Running } from "./import-records";

export function importPath(
  path: string,
  options: ImportOptions & Running = {},
): Promise<ImportResult> {
  return withTempFolder(async (scratch) => {
    const input = await detectFormat(path, scratch, options);
    return importInput(input, emptyResult(input.format.name), { ...options, scratch });
  });
}

/** Adds what it did to `result`, and gives that. */
export async function importInput(
  { format, paths, nameOf }: Input,
  result: ImportResult,
  options: ImportOptions & Running & { scratch: string },
): Promise<ImportResult> {
  const reading: ReadOptions = {
    ...options,
    as: options.uploader?.handle ?? options.as,
    nameOf,
    skip: (reason) => noteSkipped(result, reason),
    noteForum: (slug, readers) =>
      void (result.readersOfForums = { ...result.readersOfForums, [slug]: readers }),
    warn: (warning, count) => noteWarning(result, warning, count),
    readItem: (at, read) => readOrSkip(result, at, read),
  };
  await importRecords(format.read(paths, reading), result, {
    ...options,
    skipsBadItems: !format.isStrict,
  });
  return result;
}
