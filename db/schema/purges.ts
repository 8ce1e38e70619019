// What a purge has removed, apart from posts, is kept here so that the purge can be undone.
import { pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

/** An account whose purge has not been undone, with the profile that it had. */
export const purges = pgTable("purges", {
  accountId: id("account_id")
    .primaryKey()
    .references(() => accounts.id),
  purgedAt: time("purged_at").notNull(),
  name: text("name").notNull(),
  bio: text("bio").notNull(),
  avatar: text("avatar"),
  banner: text("banner"),
  links: text("links").array().notNull(),
});

export const purgedItems = pgTable(
  "purged_items",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    kind: text("kind", { enum: ["title", "message", "like", "follow", "request"] }).notNull(),
    /** The thread, the message, the post that was liked, or the account that was followed or asked. */
    item: id("item").notNull(),
    /** A title, or a message's Markdown. */
    text: text("text"),
    html: text("html"),
    createdAt: time("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.kind, table.item] })],
);
