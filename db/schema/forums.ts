import { boolean, index, pgTable, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

export const forums = pgTable("forums", {
  id: id("id").primaryKey(),
  slug: text("slug").notNull().unique(),
  name: text("name").notNull(),
  description: text("description").notNull(),
  /** Whether a reply can be marked as the answer to its thread. */
  marksAnswers: boolean("marks_answers").notNull().default(false),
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
    /** The reply that was marked as the answer. It counts only while it is published in this thread. */
    answerId: id("answer_id"),
    /** Set while this thread's posts are moving to that thread. The merge ends by deleting this row. */
    mergingInto: id("merging_into"),
  },
  (table) => [index("threads_forum").on(table.forumId), index("threads_author").on(table.authorId)],
);
