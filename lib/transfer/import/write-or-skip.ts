import { isItem, type SiteRecord } from "@/lib/transfer/records/record";
import { linkedRef, ownRef, type RefKey } from "@/lib/transfer/records/refs";
import { noteSkipped, type ImportResult } from "@/lib/transfer/records/result";
import { isItemFault, noteBadItem } from "./bad-items";

/** Writes all of a batch or none of it, and adds what it did to `counts`. */
export type WriteBatch = (batch: SiteRecord[], counts: ImportResult) => Promise<unknown>;

/**
 * Wraps `write` so that a record that cannot be stored is skipped, with the replies and comments
 * below it. A batch that fails is halved until the bad record is alone.
 */
export function skippingBadRecords(write: WriteBatch): WriteBatch {
  const skipped = new Set<RefKey | undefined>();
  function remember(record: SiteRecord): void {
    const ref = isItem(record) && ownRef(record);
    if (ref) skipped.add(ref);
  }

  return async function writeOrSkip(records, result): Promise<void> {
    const batch: SiteRecord[] = [];
    for (const record of records) {
      if (skipped.has(linkedRef(record))) remember(record);
      else batch.push(record);
    }
    noteSkipped(result, "no_parent", records.length - batch.length);
    const [first] = batch;
    if (!first) return;

    try {
      // A batch that is rolled back must leave the counts as they were, so it is given a copy.
      const counts = structuredClone(result);
      await write(batch, counts);
      Object.assign(result, counts);
    } catch (error) {
      if (!isItemFault(error)) throw error;
      if (batch.length === 1) {
        // Its threads would get a forum that anyone can read.
        if (first.type === "forum") throw error;
        noteBadItem(result, first.at, error);
        return remember(first);
      }
      const half = batch.length >> 1;
      await writeOrSkip(batch.slice(0, half), result);
      await writeOrSkip(batch.slice(half), result);
    }
  };
}
