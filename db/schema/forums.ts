import { boolean, index, pgTable, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

export const forums = pgTable("forums", {
  id: id("id").primaryKey(),
  slug: text("slug").notNull().unique(),
  name: text("name").notNull(),
  description: text("description").notNull(),
  createdAt: time("created_at").notNull(),
  deletedAt: time("deleted_at"),
});

export const threads = pgTable(
  "threads",
  {
    /** Also the id of the opening post. */
    id: id("id").primaryKey(),
    forumId: id("forum_id")
      .notNull()
      .references(() => forums.id),
    authorId: id("author_id")
      .notNull()
      .references(() => accounts.id),
    title: text("title").notNull(),
    publishedAt: time("published_at").notNull(),
    /** Null while the thread has no published post, and so is in none of its forum's lists. */
    lastPostAt: time("last_post_at"),
    isLocked: boolean("is_locked").notNull().default(false),
    pinnedAt: time("pinned_at"),
  },
  (table) => [index("threads_forum").on(table.forumId), index("threads_author").on(table.authorId)],
);
