import { stat } from "node:fs/promises";
import { codeOf, Refusal } from "@/lib/platform/errors";
import { emptyResult, type ImportResult } from "@/lib/records/result";
import type { Format } from "./format";
import { importRecords, type Progress } from "./import-records";
import { recordsFormat } from "./records-format";
import { stackExchangeFormat } from "./stack-exchange/format";

const FORMATS = [recordsFormat, stackExchangeFormat];

interface ImportOptions {
  forum?: string;
  report?: (progress: Progress) => void;
}

export async function importPath(path: string, options: ImportOptions = {}): Promise<ImportResult> {
  const format = await detectFormat(path);
  const result = emptyResult(format.name);
  const records = format.read(path, { forum: options.forum, skip: () => result.skipped++ });
  await importRecords(records, result, options.report ?? (() => undefined));
  return result;
}

async function detectFormat(path: string): Promise<Format> {
  const refuse = (problem: string): never => {
    throw new Refusal("invalid_request", `${path} ${problem}.`);
  };
  const stats = await stat(path).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") refuse("does not exist");
    throw error;
  });
  if (stats.isFile() && stats.size === 0) refuse("is empty");

  for (const format of FORMATS) {
    if (await format.recognises(path)) return format;
  }
  if (/\.(7z|zip|gz)$/i.test(path)) refuse("is compressed. Extract it, and import what it holds");
  return refuse(
    "is neither a file of records (one JSON object a line) nor a Stack Exchange dump (a folder with Posts.xml)",
  );
}
