import { sql } from "drizzle-orm";
import {
  boolean,
  index,
  integer,
  pgTable,
  smallint,
  text,
  uniqueIndex,
  type AnyPgColumn,
} from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";
import { threads } from "./forums";

/** Profile posts, thread posts (`threadId`) and comments (`parentId`). */
export const posts = pgTable(
  "posts",
  {
    id: id("id").primaryKey(),
    authorId: id("author_id")
      .notNull()
      .references(() => accounts.id),
    threadId: id("thread_id").references(() => threads.id),
    parentId: id("parent_id").references((): AnyPgColumn => posts.id),
    /** What a comment hangs from: the post first, the parent last. */
    ancestors: id("ancestors").array().notNull(),
    /** A repost is a profile post with no text of its own. */
    repostOf: id("repost_of").references((): AnyPgColumn => posts.id),
    quoteOf: id("quote_of").references((): AnyPgColumn => posts.id),
    tags: text("tags").array().notNull().default([]),
    /** In hundredths of a degree, which is about 1 km. Nothing finer is stored. */
    latitude: smallint("latitude"),
    longitude: smallint("longitude"),
    status: text("status", { enum: ["scheduled", "published", "deleted", "taken_down"] }).notNull(),
    /** Whether it was ever published. If not, even its place in a list is a secret. */
    wasPublic: boolean("was_public").notNull(),
    publishedAt: time("published_at").notNull(),
    editedAt: time("edited_at"),
    /** Raised by each edit. */
    version: integer("version").notNull().default(1),
    body: text("body").notNull(),
    html: text("html").notNull(),
    /** For a post that came as a record: the sender, and its name for the post. */
    source: text("source"),
    ref: text("ref"),
  },
  (table) => [
    index("posts_author").on(table.authorId),
    index("posts_thread")
      .on(table.threadId)
      .where(sql`${table.threadId} is not null`),
    index("posts_parent")
      .on(table.parentId)
      .where(sql`${table.parentId} is not null`),
    uniqueIndex("posts_repost")
      .on(table.repostOf, table.authorId)
      .where(sql`${table.repostOf} is not null and ${table.status} = 'published'`),
    index("posts_quote")
      .on(table.quoteOf)
      .where(sql`${table.quoteOf} is not null`),
    index("posts_place")
      .on(table.latitude, table.longitude, table.publishedAt)
      .where(sql`${table.latitude} is not null`),
    index("posts_scheduled")
      .on(table.publishedAt)
      .where(sql`${table.status} = 'scheduled'`),
    uniqueIndex("posts_ref")
      .on(table.ref, table.source)
      .where(sql`${table.ref} is not null`),
  ],
);
