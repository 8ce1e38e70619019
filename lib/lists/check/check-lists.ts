import { findWrongCachedSlices } from "./check-cache";
import { findMissingEntries, findStrayEntries, type ListContent } from "./check-content";
import { findWrongSlices } from "./check-slices";
import type { Fault } from "./fault";

/** Slices come first, because an entry is repaired by a write that relies on them. */
export async function* checkLists(contents: ListContent[]): AsyncGenerator<Fault> {
  yield* findWrongSlices();
  yield* findStrayEntries(contents);
  for (const content of contents) yield* findMissingEntries(content);
  yield* findWrongCachedSlices();
}
