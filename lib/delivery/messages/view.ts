import { z } from "zod";
import { accountSchema } from "@/lib/accounts/account";

export const messageSchema = z
  .object({
    id: z.string(),
    author: accountSchema,
    html: z.string(),
    isExcerpt: z
      .boolean()
      .describe("`html` is only its start. On a page of one item, it is whole."),
    publishedAt: z.iso.datetime(),
  })
  .meta({ id: "Message" });
export type MessageView = z.output<typeof messageSchema>;

export const conversationSchema = z
  .object({
    id: z.string(),
    isGroup: z.boolean(),
    members: z.array(
      z.object({
        account: accountSchema,
        readTo: z
          .int()
          .nullable()
          .describe("How many messages it has read. Null across a mute or a block."),
      }),
    ),
    unread: z.int(),
    obstacle: z
      .enum(["blocked", "alone"])
      .nullable()
      .describe("Why you cannot send a message in it."),
    lastMessage: messageSchema.nullable(),
  })
  .meta({ id: "Conversation" });
export type ConversationView = z.output<typeof conversationSchema>;
