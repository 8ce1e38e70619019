import { sql } from "drizzle-orm";
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";
import { messages } from "./messages";
import { posts } from "./posts";

/** What is reviewed: an unpublished post, an edit to a published post, or a post that stays visible meanwhile. */
export const REVIEW_KINDS = ["post", "edit", "second_look"] as const;

export const CAUSES = [
  "words",
  "new_account",
  "large_audience",
  "resubmitted",
  "unclassified",
  "classifier",
  "reports",
  "views",
] as const;

/** A review lapses when its version is replaced, or its post is withdrawn or removed. */
export const OUTCOMES = ["approved", "rejected", "lapsed"] as const;

export const reviews = pgTable(
  "reviews",
  {
    id: id("id").primaryKey(),
    postId: id("post_id")
      .notNull()
      .references(() => posts.id),
    version: integer("version").notNull(),
    kind: text("kind", { enum: REVIEW_KINDS }).notNull(),
    causes: text("causes", { enum: CAUSES }).array().notNull(),
    /** The listed words that were found, and what the classifier said. */
    evidence: text("evidence").array().notNull(),
    createdAt: time("created_at").notNull(),
    /** Null while the review is open. */
    outcome: text("outcome", { enum: OUTCOMES }),
  },
  (table) => [
    index("reviews_post").on(table.postId),
    uniqueIndex("reviews_open")
      .on(table.postId, table.kind)
      .where(sql`${table.outcome} is null`),
  ],
);

export const reports = pgTable(
  "reports",
  {
    postId: id("post_id")
      .notNull()
      .references(() => posts.id),
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    version: integer("version").notNull(),
    reason: text("reason").notNull(),
    createdAt: time("created_at").notNull().defaultNow(),
    isSettled: boolean("is_settled").notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.postId, table.accountId, table.version] }),
    index("reports_account").on(table.accountId),
  ],
);

export const MESSAGE_REPORT_OUTCOMES = ["dismissed", "removed"] as const;

export const messageReports = pgTable(
  "message_reports",
  {
    id: id("id").primaryKey(),
    messageId: id("message_id")
      .notNull()
      .references(() => messages.id),
    /** Who reported it. */
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    reason: text("reason").notNull(),
    createdAt: time("created_at").notNull(),
    /** Null while the report is open. */
    outcome: text("outcome", { enum: MESSAGE_REPORT_OUTCOMES }),
  },
  (table) => [
    uniqueIndex("message_reports_once").on(table.messageId, table.accountId),
    index("message_reports_account").on(table.accountId),
  ],
);

/** The member is told of a warning. Only staff see a note. */
export const NOTE_KINDS = ["warning", "note"] as const;

export const accountNotes = pgTable(
  "account_notes",
  {
    id: id("id").primaryKey(),
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    authorId: id("author_id")
      .notNull()
      .references(() => accounts.id),
    kind: text("kind", { enum: NOTE_KINDS }).notNull(),
    text: text("text").notNull(),
    createdAt: time("created_at").notNull(),
  },
  (table) => [
    index("account_notes_account").on(table.accountId),
    index("account_notes_author").on(table.authorId),
  ],
);

export const LOGGED_ACTIONS = [
  "approve",
  "reject",
  "take_down",
  "reinstate",
  "staff_edit",
  "move_posts",
  "merge_threads",
  "take_down_thread",
  "restore_thread",
  "mark_answer",
  "clear_answer",
  "lock",
  "unlock",
  "pin",
  "unpin",
  "retitle",
  "move_thread",
  "remove_message",
  "dismiss_report",
  "admit",
  "warn",
  "add_note",
  "delete_note",
  "suspend",
  "unsuspend",
  "purge",
  "unpurge",
  "clear_profile",
  "set_role",
  "invite",
  "revoke_invitation",
  "claim_link",
  "reset_second_factor",
  "require_second_factor",
  "waive_second_factor",
  "delete_account",
  "create_forum",
  "edit_forum",
  "delete_forum",
  "add_forum_moderator",
  "remove_forum_moderator",
  "create_group",
  "rename_group",
  "delete_group",
  "add_to_group",
  "remove_from_group",
  "edit_site",
  "edit_rules",
  "start_import",
  "add_webhook",
  "remove_webhook",
  "enable_webhook",
  "retry_job",
  "discard_job",
] as const;

/** Rows are only ever added. */
export const auditLog = pgTable("audit_log", {
  id: id("id").primaryKey(),
  /** Null if the classifier acted. */
  actorId: id("actor_id"),
  action: text("action", { enum: LOGGED_ACTIONS }).notNull(),
  accountId: id("account_id"),
  postId: id("post_id"),
  details: jsonb("details").$type<Record<string, string>>().notNull(),
  createdAt: time("created_at").notNull(),
});
