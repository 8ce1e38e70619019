import { runtime } from "@/lib/platform/runtime";
import { vacuum } from "@/lib/platform/vacuum";
import { isItem, type SiteRecord } from "@/lib/records/record";
import { linkedRef, type RefKey } from "@/lib/records/refs";
import type { ImportResult } from "@/lib/records/result";
import { writeRecords } from "@/lib/records/write-records";
import { checkLinks } from "./check-links";
import { spoolRecords } from "./spool";

export type Progress =
  { stage: "reading"; done: number } | { stage: "writing"; done: number; total: number };

// Others should wait about 100 ms at most. The embedded database serves nobody else for the whole of
// a batch, while on Postgres the lists are locked only for its last third.
const EMBEDDED_BATCH_MS = 100;
const POSTGRES_BATCH_MS = 300;
const MIN_BATCH = 100;
const MAX_BATCH = 5000;
const MAX_BATCH_CHARACTERS = 4_000_000;

/** Below this, the planner's picture of the tables is no worse than it was. */
const WORTH_A_VACUUM = 1000;

/**
 * Checks the whole input, and only then writes it, in short transactions. If it is stopped, running
 * it again adds the rest. The counts are added to `result`.
 */
export async function importRecords(
  records: AsyncIterable<SiteRecord> | Iterable<SiteRecord>,
  result: ImportResult,
  report: (progress: Progress) => void,
): Promise<void> {
  const linked = new Set<RefKey>();
  async function* noteLinks(): AsyncGenerator<SiteRecord> {
    let done = 0;
    for await (const record of records) {
      const ref = linkedRef(record);
      if (ref) linked.add(ref);
      report({ stage: "reading", done: ++done });
      yield record;
    }
  }

  const spool = await spoolRecords(noteLinks());
  try {
    await checkLinks(spool.read(), linked);
    await writeInBatches(spool.read(), result, (done) => {
      report({ stage: "writing", done, total: spool.size });
    });
  } finally {
    await spool.close();
  }
  if (result.posts + result.comments + result.follows >= WORTH_A_VACUUM) await vacuum();
}

async function writeInBatches(
  records: AsyncIterable<SiteRecord>,
  result: ImportResult,
  report: (done: number) => void,
): Promise<void> {
  const batchMs = runtime().embedded ? EMBEDDED_BATCH_MS : POSTGRES_BATCH_MS;
  let batch: SiteRecord[] = [];
  let characters = 0;
  let size = MIN_BATCH;
  let done = 0;

  async function commit(): Promise<void> {
    const start = performance.now();
    await writeRecords(batch, result);
    const fitting = Math.round((batch.length * batchMs) / (performance.now() - start));
    size = Math.max(MIN_BATCH, Math.min(fitting, 2 * size, MAX_BATCH));
    report((done += batch.length));
    batch = [];
    characters = 0;
  }

  for await (const record of records) {
    batch.push(record);
    characters += isItem(record) ? record.body.length : 0;
    if (batch.length >= size || characters >= MAX_BATCH_CHARACTERS) await commit();
  }
  if (batch.length > 0) await commit();
}
