import { processState } from "./host";

export interface Tuning {
  /** The most live entries in a slice. */
  sliceSize: number;
  /** A slice that was written to this recently is likely to change again, and is not cached. */
  quietMs: number;
  /** A page of a merged list that is within this many items of an end is read without the directories. */
  nearEnd: number;
}

/** These are state and not constants, so that tests can reach many slices with few entries. */
export const tuning = processState<Tuning>("lists.tuning", () => ({
  sliceSize: 4800,
  quietMs: 5000,
  nearEnd: 100,
}));
