import { z } from "zod";
import { MAX_IMPORT_PROBLEMS } from "@/lib/platform/limits";

/** Why a record was left out. */
export const SKIP_REASONS = {
  bad_item: "items that cannot be read or stored",
  fabricated: "posts that Stack Exchange made up and added to its dump",
  boost: "boosts of others' posts",
  not_a_post: "rows that are no post, such as tag wikis",
  not_public: "tweets that were for a circle or a community",
  superseded: "earlier versions of an edited tweet",
  no_parent: "answers to something that is not in the input, or was skipped",
  unpublished: "likes, bookmarks or reposts of a post that is not published",
  not_own: "records that are not the uploader's own profile posts",
  unknown_account: "follows of an account that is not on this site",
  notice: "notices, such as that a topic was closed",
  hidden: "posts that were hidden or deleted",
  whisper: "whispers, which only staff could read",
  private_message: "posts in private messages",
  unlisted: "posts in unlisted topics",
  restricted: "posts in restricted categories, which one forum for all topics cannot keep apart",
  unknown_category:
    "posts in a category that the list of categories lacks, so that its readers are unknown",
  other_conversation: "messages of two accounts that already have a conversation here",
};

/** What may be missing or wrong in a record that was imported anyway. */
export const WARNINGS = {
  missing_file: "images or other files that the input names and does not hold",
  bad_file: "files that are damaged, too large, or neither image nor video",
  unknown_part: "parts of items that were not understood, and were left out",
  attachment: "attachments of mail, which are not imported",
  guessed_charset: "mails that name no charset and are not UTF-8, read as Windows-1252",
  not_corrected: "posts with a wrong text that were left, since a moderator must see the change",
  email_taken: "e-mail addresses that another account has",
  hidden_results: "polls whose results were hidden, and which start at no votes",
  no_members: "key that is not an admin's, so e-mail addresses were left out",
  needs_key: "topics that were fetched with an admin's key, and are left as they are without it",
  no_categories: "categories taken to be public, since the input has no list of categories",
  old_url_taken: "old URLs that another post has",
};

export type SkipReason = keyof typeof SKIP_REASONS;
export type Warning = keyof typeof WARNINGS;

const countsOf = <Name extends string>(
  names: Record<Name, string>,
): z.ZodType<Partial<Record<Name, number>> | undefined> =>
  z.partialRecord(z.enum(Object.keys(names)), z.int()).optional();

export const importResultSchema = z.object({
  format: z.string(),
  accounts: z.int(),
  follows: z.int(),
  threads: z.int(),
  posts: z.int().describe("With opening posts, and without comments."),
  comments: z.int(),
  likes: z.int().optional().describe("Absent if none was added."),
  messages: z.int().optional().describe("Absent if none was added."),
  corrected: z.int().optional().describe("Posts whose text was corrected. Absent if none was."),
  updated: z
    .int()
    .optional()
    .describe(
      "Posts that were here already, and gained likes or other changes. Absent if none did.",
    ),
  removed: z
    .int()
    .optional()
    .describe(
      "Posts that were taken down, since their former site no longer shows them. Absent if none was.",
    ),
  private: z.int(),
  skipped: z.int(),
  unchanged: z.int().describe("Records that the site had already."),
  readersOfForums: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe("The forums that were made of categories, each with the groups that may read it."),
  reasons: countsOf(SKIP_REASONS).optional().describe("Why records were skipped."),
  warnings: countsOf(WARNINGS).optional().describe("What the imported records are short of."),
  problems: z
    .array(z.string())
    .optional()
    .describe(
      `The place and the fault of the first ${MAX_IMPORT_PROBLEMS} bad items that were skipped.`,
    ),
});

export type ImportResult = z.output<typeof importResultSchema>;

export function emptyResult(format: string): ImportResult {
  const added = { accounts: 0, follows: 0, threads: 0, posts: 0, comments: 0, private: 0 };
  return { format, ...added, skipped: 0, unchanged: 0 };
}

/** Adds to one of the counts that are absent while they are nought. */
export function noteMore(
  result: ImportResult,
  what: "likes" | "messages" | "corrected" | "updated" | "removed",
  count: number,
): void {
  if (count > 0) result[what] = (result[what] ?? 0) + count;
}

export function noteSkipped(result: ImportResult, reason: SkipReason, count = 1): void {
  if (count === 0) return;
  result.skipped += count;
  result.reasons = { ...result.reasons, [reason]: (result.reasons?.[reason] ?? 0) + count };
}

export function noteWarning(result: ImportResult, warning: Warning, count = 1): void {
  if (count === 0) return;
  result.warnings = { ...result.warnings, [warning]: (result.warnings?.[warning] ?? 0) + count };
}

export function noteItem(
  result: ImportResult,
  item: { isThread: boolean; isComment: boolean; isPrivate: boolean },
): void {
  if (item.isThread) result.threads++;
  result[item.isPrivate ? "private" : item.isComment ? "comments" : "posts"]++;
}
