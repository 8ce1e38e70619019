import { index, jsonb, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { id, key, time } from "../columns";
import { accounts } from "./accounts";
import { forums, threads } from "./forums";

export const dogEars = pgTable(
  "dog_ears",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    list: uuid("list").notNull(),
    /** Where the reader stopped. */
    item: id("item").notNull(),
    /** The greatest key that the reader has seen. Entries above it are unread. */
    furthest: key("furthest").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.list] }),
    index("dog_ears_list").on(table.list),
  ],
);

export const forumWatches = pgTable(
  "forum_watches",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    forumId: id("forum_id")
      .notNull()
      .references(() => forums.id),
    /** When the watch began, or the forum was last marked as read. Later posts are unread. */
    since: time("since").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.forumId] }),
    index("forum_watches_forum").on(table.forumId),
  ],
);

/** How marking a thread as read changed a dog-ear. The keys are in hexadecimal. */
export interface MovedDogEar {
  thread: string;
  /** Null if there was no dog-ear. */
  before: string | null;
  after: string;
}

/** What it takes to undo the marking of a thread or a forum as read. */
export const readMarkings = pgTable(
  "read_markings",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    /** The id of the thread or the forum. */
    target: id("target").notNull(),
    markedAt: time("marked_at").notNull(),
    /** For a watched forum: the watch's `since` until then. */
    formerSince: time("former_since"),
    dogEars: jsonb("dog_ears").$type<MovedDogEar[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.target] })],
);

/** An index of the threads in which an account has unread posts. `lib/discovery/dog-ears` keeps it. */
export const unreadIndex = pgTable(
  "unread_index",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    threadId: id("thread_id")
      .notNull()
      .references(() => threads.id),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.threadId] }),
    index("unread_index_thread").on(table.threadId, table.accountId),
  ],
);
