import { findLostCommits } from "./check-commits";
import { findMissingEntries, findStrayEntries, isChecked, type Content } from "./check-content";
import { findWrongSlices } from "./check-slices";
import type { Fault, Skipped } from "./fault";

/** Versions and slices come first, because an entry is repaired by a write that relies on them. */
export async function* checkLists(contents: Content[], skipped: Skipped): AsyncGenerator<Fault> {
  yield* findLostCommits();
  yield* findWrongSlices();
  yield* findStrayEntries(contents, skipped);
  for (const content of contents.filter(isChecked)) yield* findMissingEntries(content, skipped);
}
