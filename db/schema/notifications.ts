import { sql } from "drizzle-orm";
import {
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";
import { threads } from "./forums";

/** The kinds of notification that an account can turn off. */
export const OPTIONAL_KINDS = ["reply", "mention", "thread", "like", "follow"] as const;
export const DECISION_KINDS = [
  "approve",
  "reject",
  "take_down",
  "reinstate",
  "staff_edit",
] as const;
/** What staff do about an account, and not about one of its posts. */
export const ACCOUNT_KINDS = [
  "admit",
  "warn",
  "suspend",
  "unsuspend",
  "clear_profile",
  "remove_message",
] as const;
/** These go to staff. */
export const REPORT_KINDS = ["report", "message_report"] as const;
export const REQUEST_KINDS = ["follow_request", "follow_approved"] as const;
export const NOTIFICATION_KINDS = [
  ...OPTIONAL_KINDS,
  ...REQUEST_KINDS,
  ...DECISION_KINDS,
  ...ACCOUNT_KINDS,
  ...REPORT_KINDS,
] as const;

const about = {
  accountId: id("account_id")
    .notNull()
    .references(() => accounts.id),
  kind: text("kind", { enum: NOTIFICATION_KINDS }).notNull(),
  /** A post, a thread, a message, an entry of the audit log, or the account itself. */
  subject: id("subject").notNull(),
};

/** Events of one kind about one subject, such as likes of a post, share one notification until it is read. */
export const notifications = pgTable(
  "notifications",
  {
    id: id("id").primaryKey(),
    ...about,
    count: integer("count").notNull(),
    /** The latest few accounts that acted, newest first. */
    actors: id("actors").array().notNull(),
    firstCause: id("first_cause").notNull(),
    lastCause: id("last_cause").notNull(),
    updatedAt: time("updated_at").notNull(),
    isRead: boolean("is_read").notNull().default(false),
    /** Its account may not see it for now, so it is not in their list. */
    isHidden: boolean("is_hidden").notNull().default(false),
  },
  (table) => [
    index("notifications_account").on(table.accountId),
    uniqueIndex("notifications_unread")
      .on(table.accountId, table.kind, table.subject)
      .where(sql`not ${table.isRead}`),
  ],
);

/** What an account has been told, so that neither a job that runs twice nor a second like repeats it. */
export const sentNotifications = pgTable(
  "told",
  {
    ...about,
    /** A post, the account that liked or followed, or an entry of the audit log. */
    cause: id("cause").notNull(),
    createdAt: time("created_at").notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.kind, table.subject, table.cause] })],
);

/** Replaces `sentNotifications` for a thread's watchers, who are notified of a post in the order of their ids. */
export const notifiedWatchers = pgTable("notified_watchers", {
  postId: id("post_id").primaryKey(),
  /** The last watcher who has been told. */
  upTo: id("up_to").notNull(),
  createdAt: time("created_at").notNull().defaultNow(),
});

export const notificationChoices = pgTable("notification_choices", {
  accountId: id("account_id")
    .primaryKey()
    .references(() => accounts.id),
  off: text("off", { enum: OPTIONAL_KINDS }).array().notNull(),
  byMail: boolean("by_mail").notNull().default(true),
});

/** When an account was last sent mail about what it has not read. */
export const reminders = pgTable("reminders", {
  accountId: id("account_id")
    .primaryKey()
    .references(() => accounts.id),
  sentAt: time("sent_at"),
});

/** Without a row, only whoever started a thread watches it. */
export const watches = pgTable(
  "watches",
  {
    threadId: id("thread_id")
      .notNull()
      .references(() => threads.id),
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    isWatching: boolean("is_watching").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.threadId, table.accountId] }),
    index("watches_account").on(table.accountId),
  ],
);
