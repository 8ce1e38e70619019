import { sql } from "drizzle-orm";
import {
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  type AnyPgColumn,
} from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

export const forums = pgTable(
  "forums",
  {
    id: id("id").primaryKey(),
    slug: text("slug").notNull().unique(),
    name: text("name").notNull(),
    description: text("description").notNull(),
    /** Whether a reply can be marked as the answer to its thread. */
    marksAnswers: boolean("marks_answers").notNull().default(false),
    createdAt: time("created_at").notNull(),
    deletedAt: time("deleted_at"),
    /** Set for a subforum. A subforum has none of its own. */
    parentId: id("parent_id").references((): AnyPgColumn => forums.id),
    /** The heading that it is listed under, or an empty string. A subforum has its parent's. */
    section: text("section").notNull().default(""),
    /** Forums are listed by this time, or else by `createdAt`. */
    listedAt: time("listed_at"),
    color: text("color"),
    /** These three hold the slugs of groups. */
    readGroups: text("read_groups").array().notNull().default(["everyone"]),
    replyGroups: text("reply_groups").array().notNull().default(["members"]),
    startGroups: text("start_groups").array().notNull().default(["members"]),
    /** Not everyone may read it, or its parent. */
    isClosed: boolean("is_closed").notNull().default(false),
    /** Grows whenever some content may have lost readers, so that each process can notice. */
    accessChanges: integer("access_changes").notNull().default(0),
  },
  (table) => [
    index("forums_closed")
      .on(table.id)
      .where(sql`${table.isClosed}`),
    index("forums_parent").on(table.parentId),
  ],
);

/** The slugs that forums have had. Each leads to its forum until another forum takes it. */
export const formerSlugs = pgTable(
  "former_slugs",
  {
    slug: text("slug").primaryKey(),
    forumId: id("forum_id")
      .notNull()
      .references(() => forums.id),
  },
  (table) => [index("former_slugs_forum").on(table.forumId)],
);

export const forumModerators = pgTable(
  "forum_moderators",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    forumId: id("forum_id")
      .notNull()
      .references(() => forums.id),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.forumId] }),
    index("forum_moderators_forum").on(table.forumId),
  ],
);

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
    /** The closed forum that it is listed for. It follows the forum's access after a job has run. */
    closedIn: id("closed_in"),
  },
  (table) => [index("threads_forum").on(table.forumId), index("threads_author").on(table.authorId)],
);
