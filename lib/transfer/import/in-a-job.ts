// What a member's import and an admin's have in common: both wait in the store, and run in a helper process.
import { randomUUID } from "node:crypto";
import { createWriteStream, openAsBlob } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { found, isRefusal } from "@/lib/platform/errors";
import { log } from "@/lib/platform/process/log";
import { withTempFolder } from "@/lib/platform/process/temp-folder";
import { files } from "@/lib/platform/storage/files";
import type { Progress } from "./import-records";

const REPORT_MS = 500;
const MAX_ATTEMPTS = 5;
/** In four-byte characters, it is still a file's name. */
const MAX_FILE_NAME_CHARACTERS = 60;

/** Gives its name in the store, and `given` as a name that is safe for a file. */
export async function storeArchive(
  path: string,
  given: string,
): Promise<{ file: string; name: string; size: number }> {
  const [file, archive] = [`${randomUUID()}.archive`, await openAsBlob(path)];
  await files().put(file, archive);
  const name = [...given.replaceAll(/[/\\\p{Cc}]/gu, "_")]
    .slice(-MAX_FILE_NAME_CHARACTERS)
    .join("")
    .replace(/^\.+/, "");
  return { file, name: name || "archive", size: archive.size };
}

export function withArchive<T>(
  { file, name }: { file: string | null; name: string },
  use: (path: string) => Promise<T>,
): Promise<T> {
  return withTempFolder(async (outer) => {
    // Two folders deep, since a reader looks beside its file and above it.
    const path = join(outer, "upload", name);
    await mkdir(join(outer, "upload"));
    const { body } = await files().get(file ?? "", null);
    await pipeline(found(body as ReadableStream | null, "archive"), createWriteStream(path));
    return use(path);
  });
}

export interface Noted {
  state: Progress["stage"];
  done: number;
  total: number | null;
}

/** Calls `note` twice a second while the import runs. It stops the import once `signal` is aborted. */
export async function withProgress<T>(
  note: (progress: Noted) => Promise<unknown>,
  signal: AbortSignal | undefined,
  run: (report: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  let latest: Noted = { state: "reading", done: 0, total: null };
  let noting: Promise<unknown> | undefined;
  const reporter = setInterval(() => {
    noting ??= note(latest)
      .catch(() => undefined)
      .finally(() => (noting = undefined));
  }, REPORT_MS);
  try {
    return await run(({ stage: state, ...counts }) => {
      latest = { state, total: null, ...counts };
      signal?.throwIfAborted();
    });
  } finally {
    clearInterval(reporter);
    // A late note would overwrite the outcome.
    await noting;
  }
}

/** The archive may be what ended those processes, and would end this one too. */
export function refuseIfCutOffTooOften(attempt: number): void {
  if (attempt > MAX_ATTEMPTS) throw new Error("The import was cut off too many times.");
}

/** What to tell of an import that has failed, or undefined if it is to be tried again. */
export function finalProblem(err: unknown, attempt: number): string | undefined {
  if (isRefusal(err) && err.code !== "unavailable") return err.message;
  log.error({ err }, "An import has failed");
  return attempt < MAX_ATTEMPTS ? undefined : "Something went wrong on the server.";
}
