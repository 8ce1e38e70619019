export interface Fault {
  /** What is wrong, as one line for the operator. */
  description: string;
  repair(): Promise<void>;
}
