import type { SiteRecord } from "@/lib/records/record";

export interface ReadOptions {
  /** The forum for threads that name none. */
  forum: string | undefined;
  /** Counts a row that is left out on purpose. */
  skip(): void;
}

/** A kind of input that `dogear import` reads. */
export interface Format {
  name: string;
  /** Judges by the content of a file or a folder. */
  recognises(path: string): Promise<boolean>;
  /** Streams the input. A thread or a parent comes before the records that name it. */
  read(path: string, options: ReadOptions): AsyncIterable<SiteRecord>;
}
