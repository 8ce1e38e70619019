import { index, integer, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

export const conversations = pgTable("conversations", {
  id: id("id").primaryKey(),
  /** The two ids of a one-to-one conversation, of which two accounts have only one. */
  pair: text("pair").unique(),
  size: integer("size").notNull().default(0),
  /** For one that came as a record, its name there. */
  ref: text("ref").unique(),
  /** Null until its first message, and until then it is in nobody's list. */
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
    /** The position of the latest message that they have read. */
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
    /** Both are null once its author has left the site. */
    body: text("body"),
    html: text("html"),
    publishedAt: time("published_at").notNull(),
  },
  (table) => [
    uniqueIndex("messages_position").on(table.conversationId, table.position),
    index("messages_author").on(table.authorId),
  ],
);
