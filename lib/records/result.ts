import { z } from "zod";

export const importResultSchema = z.object({
  format: z.string(),
  accounts: z.int(),
  follows: z.int(),
  threads: z.int(),
  posts: z.int().describe("With opening posts, and without comments."),
  comments: z.int(),
  likes: z.int().optional().describe("Absent if none was added."),
  private: z.int(),
  skipped: z.int(),
  unchanged: z.int().describe("Records that the site had already."),
});

export type ImportResult = z.output<typeof importResultSchema>;

export function emptyResult(format: string): ImportResult {
  const added = { accounts: 0, follows: 0, threads: 0, posts: 0, comments: 0, private: 0 };
  return { format, ...added, skipped: 0, unchanged: 0 };
}
