import { Info } from "luxon";
import { z } from "zod";
import type { Member } from "@/lib/accounts/viewer";
import type { SiteRecord } from "@/lib/transfer/records/record";
import type { SkipReason, Warning } from "@/lib/transfer/records/result";

export interface ImportOptions {
  /** The handle that owns a personal archive. */
  as?: string;
  /** The forum for threads that name none. */
  forum?: string;
  /** The time zone for dates that name none. It overrides the format's default. */
  timezone?: string;
  /** The member who uploaded the archive, who will own all that is imported. Unset for the operator's import. */
  uploader?: Member;
  /** The input came through the site, from a member or an admin, and so has tighter limits. */
  isUpload?: boolean;
}

export interface ReadOptions extends ImportOptions {
  /** A folder that is removed when the import ends. */
  scratch: string;
  /** A file's path within the input. */
  nameOf(path: string): string;
  /** Counts a row that is left out on purpose. */
  skip(reason: SkipReason): void;
  /** Reports a forum that the import makes of a category, and the groups that may read it. */
  noteForum(slug: string, readers: string[]): void;
  warn(warning: Warning, count?: number): void;
  /** Returns the result of `read` for the item at `at`. If `read` refuses the item, only that item is skipped. */
  readItem<T>(at: string, read: () => T | Promise<T>): Promise<T | undefined>;
}

/** A kind of input that Dogear reads. */
export interface Format {
  name: string;
  /** The format holds a whole community's posts, so a member may not upload it. */
  isCommunal?: boolean;
  /** The input is many files of one kind, so a file among them that is not recognised must be damaged. */
  isSeries?: boolean;
  /** One bad record refuses the whole input, since its author can fix it. Other formats skip a bad item. */
  isStrict?: boolean;
  /** Judges a file by its start. `startAsCsv` differs only for a file in GB18030, which only a CSV may be. */
  recognises(start: string, startAsCsv: string): boolean;
  /** Once it is recognised, it reads all files with such a name within the input, and judges them itself. */
  takes?(name: string): boolean;
  /** Streams the records of the recognised files. A thread or a parent comes before the records that name it. */
  read(paths: [string, ...string[]], options: ReadOptions): AsyncIterable<SiteRecord>;
}

export const timezoneSchema = z
  .string()
  .refine(
    (zone) => Info.normalizeZone(zone).isValid,
    "must be a zone such as Asia/Shanghai or UTC+8",
  );
