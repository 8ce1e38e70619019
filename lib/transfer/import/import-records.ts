import { Refusal } from "@/lib/platform/errors";
import { vacuum } from "@/lib/platform/postgres/vacuum";
import { runtime } from "@/lib/platform/process/runtime";
import { filesOf, is, type SiteRecord } from "@/lib/transfer/records/record";
import { neededRefs, type RefKey } from "@/lib/transfer/records/refs";
import type { ImportResult } from "@/lib/transfer/records/result";
import { writeRecords } from "@/lib/transfer/records/write-records";
import { checkAllLinks } from "./check-links";
import { correctPosts, splitOffWrong } from "./correct-posts";
import { spool } from "./files/spool";
import type { ImportOptions } from "./format";
import { followSource } from "./mirror/follow-source";
import { startPreview } from "./preview";
import { storeFiles } from "./store-files";
import { skippingBadRecords, type WriteBatch } from "./write-or-skip";

export type Progress =
  | { stage: "reading"; done: number }
  | { stage: "fetching" | "writing"; done: number; total: number };

export interface Running extends Pick<ImportOptions, "uploader"> {
  /** Checks and counts, and writes nothing. */
  isDryRun?: boolean;
  /** If it throws, the import stops. */
  report?: (progress: Progress) => void;
}

// Others should wait about 100 ms at most. The embedded database serves nobody else for the whole of
// a batch, while on Postgres the lists are locked only for its last third.
const EMBEDDED_BATCH_MS = 100;
const POSTGRES_BATCH_MS = 300;
const MIN_BATCH = 100;
const MAX_BATCH = 5000;
const MAX_BATCH_CHARACTERS = 2_000_000;
/** Encoding a file takes far longer than writing a post, and progress is told only between batches. */
const CHARACTERS_PER_FILE = MAX_BATCH_CHARACTERS / 20;

/** Below this, the planner's picture of the tables is no worse than it was. */
const WORTH_A_VACUUM = 1000;

/**
 * Checks the whole input, and only then writes it, in short transactions. If it is stopped, running
 * it again adds the rest. The counts are added to `result`. With `skipsBadItems`, a record that
 * cannot be stored is skipped, and does not stop the import.
 */
export async function importRecords(
  records: AsyncIterable<SiteRecord> | Iterable<SiteRecord>,
  result: ImportResult,
  { isDryRun, report, uploader, skipsBadItems }: Running & { skipsBadItems?: boolean },
): Promise<void> {
  const linked = new Set<RefKey>();
  let hasContent = false;
  async function* noteLinks(): AsyncGenerator<SiteRecord> {
    let done = 0;
    for await (const record of records) {
      if (!skipsBadItems) for (const ref of neededRefs(record)) linked.add(ref);
      hasContent ||= isContent(record) && !record.mirror?.gone;
      report?.({ stage: "reading", done: ++done });
      yield record;
    }
  }

  const add: WriteBatch = (batch, counts) =>
    writeRecords(batch, counts, { isQuiet: true, uploader });
  const correct: WriteBatch = (batch, counts) => correctPosts(batch, counts, uploader);
  const addBatch = skipsBadItems ? skippingBadRecords(add) : add;
  const correctBatch = skippingBadRecords(correct);

  /** Gives the milliseconds for which the database was held. */
  async function write(records: SiteRecord[]): Promise<number> {
    const batch = await followSource(records, result);
    await storeFiles(batch, result);
    const start = performance.now();
    const { wrong, others } = await splitOffWrong(batch);
    await correctBatch(wrong, result);
    await addBatch(others, result);
    return performance.now() - start;
  }

  const spooled = await spool(noteLinks());
  try {
    if (!hasContent) refuseIfUnreadable(result);
    if (!skipsBadItems) await checkAllLinks(spooled.read(), linked);
    const take = isDryRun ? startPreview(result) : write;
    await inBatches(spooled.read(), take, (done) =>
      report?.({ stage: "writing", done, total: spooled.size }),
    );
  } finally {
    await spooled.close();
  }
  const isLarge = result.posts + result.comments + result.follows >= WORTH_A_VACUUM;
  if (isLarge && !isDryRun && !uploader) await vacuum();
}

const isContent = is("thread", "post", "follow");

/** When every item of an archive is bad, the fault lies in the file, and importing nothing is no success. */
function refuseIfUnreadable({ problems: [first] = [], skipped, reasons }: ImportResult): void {
  if (first && skipped === (reasons?.bad_item ?? 0) + (reasons?.no_parent ?? 0))
    throw new Refusal("invalid_request", `No item can be read. The first fault is at ${first}`);
}

async function inBatches(
  records: AsyncIterable<SiteRecord>,
  take: (batch: SiteRecord[]) => Promise<number | void>,
  report: (done: number) => void,
): Promise<void> {
  const batchMs = runtime().embedded ? EMBEDDED_BATCH_MS : POSTGRES_BATCH_MS;
  let batch: SiteRecord[] = [];
  let characters = 0;
  let size = MIN_BATCH;
  let done = 0;

  async function commit(): Promise<void> {
    const fitting = Math.round((batch.length * batchMs) / ((await take(batch)) || 1));
    size = Math.max(MIN_BATCH, Math.min(fitting, 2 * size, MAX_BATCH));
    report((done += batch.length));
    batch = [];
    characters = 0;
  }

  for await (const record of records) {
    // A thread that is here may have to move into one of the forums before it.
    if (record.mirror && batch.at(-1)?.type === "forum") await commit();
    batch.push(record);
    characters +=
      ("body" in record ? record.body.length : 0) + CHARACTERS_PER_FILE * filesOf(record).length;
    if (batch.length >= size || characters >= MAX_BATCH_CHARACTERS) await commit();
  }
  if (batch.length > 0) await commit();
}
