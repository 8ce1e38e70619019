import { z } from "zod";
import { accountSchema } from "@/lib/accounts/account";

export const forumSchema = z
  .object({
    id: z.string(),
    slug: z.string(),
    name: z.string(),
    description: z.string(),
    parent: z.string().nullable().describe("For a subforum: its parent's slug."),
    section: z.string(),
    color: z.string().nullable(),
    access: z.object({
      read: z.array(z.string()),
      reply: z.array(z.string()),
      start: z.array(z.string()),
    }),
    marksAnswers: z
      .boolean()
      .describe("Whether a reply can be marked as the answer to its thread."),
    isClosed: z.boolean().describe("Not everyone may read it, or its parent."),
    moderators: z.array(accountSchema).describe("Its own, beside the site's staff."),
    mayStart: z.boolean().describe("Whether your groups may start a thread in it."),
    mayModerate: z.boolean(),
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
    marksAnswers: z.boolean().describe("Whether its forum lets a reply be marked as the answer."),
    answerId: z.string().nullable().describe("That reply, while it is published in this thread."),
    mayReply: z.boolean().describe("Whether your groups may reply in its forum."),
    mayModerate: z.boolean(),
    counts: z.object({ posts: z.int() }),
  })
  .meta({ id: "Thread" });
export type ThreadView = z.output<typeof threadSchema>;
