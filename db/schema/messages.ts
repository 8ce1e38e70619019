import { index, integer, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

export const conversations = pgTable("conversations", {
  id: id("id").primaryKey(),
  /** For a one-to-one conversation, its two members' ids. Two accounts can have only one such conversation. */
  pair: text("pair").unique(),
  size: integer("size").notNull().default(0),
  /** For an imported conversation, its name in the records. */
  ref: text("ref").unique(),
  /** Null until the first message. Until then the conversation is in nobody's list. */
  lastMessageAt: time("last_message_at"),
});

export const participants = pgTable(
  "participants",
  {
    conversationId: id("conversation_id")
      .notNull()
      .references(() => conversations.id),
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    /** The position of the latest message that this participant has read. */
    readTo: integer("read_to").notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.conversationId, table.accountId] }),
    index("participants_account").on(table.accountId),
  ],
);

export const messages = pgTable(
  "messages",
  {
    id: id("id").primaryKey(),
    conversationId: id("conversation_id")
      .notNull()
      .references(() => conversations.id),
    position: integer("position").notNull(),
    authorId: id("author_id")
      .notNull()
      .references(() => accounts.id),
    /** `body` and `html` are null once a moderator has removed the message, or its author's account has been deleted. */
    body: text("body"),
    html: text("html"),
    publishedAt: time("published_at").notNull(),
  },
  (table) => [
    uniqueIndex("messages_position").on(table.conversationId, table.position),
    index("messages_author").on(table.authorId),
  ],
);
