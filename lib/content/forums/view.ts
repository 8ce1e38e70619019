import { z } from "zod";
import { accountSchema } from "@/lib/accounts/account";

export const forumSchema = z
  .object({
    id: z.string(),
    slug: z.string(),
    name: z.string(),
    description: z.string(),
    counts: z.object({ threads: z.int() }),
    lastPost: z
      .object({
        id: z.string(),
        threadId: z.string(),
        title: z.string().describe("Its thread's title."),
        author: accountSchema,
        publishedAt: z.iso.datetime(),
      })
      .nullable()
      .describe("The last post of the most recently active thread that is not hidden from you."),
  })
  .meta({ id: "Forum" });
export type ForumView = z.output<typeof forumSchema>;

export const threadSchema = z
  .object({
    id: z.string(),
    forum: z.string().describe("The forum's slug."),
    forumName: z.string(),
    title: z.string(),
    author: accountSchema,
    publishedAt: z.iso.datetime(),
    lastPostAt: z.iso.datetime(),
    lastPost: z
      .object({ id: z.string(), author: accountSchema })
      .nullable()
      .describe("Null if its author is hidden from you by a mute or a block."),
    locked: z.boolean(),
    pinned: z.boolean(),
    counts: z.object({ posts: z.int() }),
  })
  .meta({ id: "Thread" });
export type ThreadView = z.output<typeof threadSchema>;
