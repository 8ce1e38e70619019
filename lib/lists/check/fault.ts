export interface Fault {
  /** What is wrong, as one line for the operator. */
  description: string;
  repair(): Promise<void>;
}

/** Collects the kinds of list that were not compared in full, because a job had yet to update them. */
export type Skipped = Set<string>;
