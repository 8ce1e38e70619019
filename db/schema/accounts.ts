import { sql } from "drizzle-orm";
import { boolean, index, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { authUsers } from "./auth";

export const ROLES = ["member", "moderator", "admin"] as const;
/** Only an active account may write. A pending one waits for its sign-up to be approved. */
export const ACCOUNT_STATUSES = ["active", "pending", "suspended"] as const;

export const accounts = pgTable(
  "accounts",
  {
    id: id("id").primaryKey(),
    handle: text("handle").notNull(),
    name: text("name").notNull(),
    bio: text("bio").notNull().default(""),
    role: text("role", { enum: ROLES }).notNull().default("member"),
    status: text("status", { enum: ACCOUNT_STATUSES }).notNull().default("active"),
    suspendedFor: text("suspended_for"),
    /** When a job lifts the suspension. Null if it has no end. */
    suspendedUntil: time("suspended_until"),
    /** The name of the avatar's file in the media store. */
    avatar: text("avatar"),
    /** The same, for the wide picture at the top of the profile. */
    banner: text("banner"),
    links: text("links").array().notNull().default([]),
    /** Whoever wants to follow the account must ask. */
    approvesFollowers: boolean("approves_followers").notNull().default(false),
    mutedWords: text("muted_words").array().notNull().default([]),
    /** Null for an account that nobody can sign in to. */
    userId: text("user_id")
      .unique()
      .references(() => authUsers.id),
    /** For an author imported from another site: that site, and its name for them. */
    origin: text("origin").unique(),
    createdAt: time("created_at").notNull().defaultNow(),
    deletedAt: time("deleted_at"),
  },
  (table) => [
    index("accounts_sign_ups")
      .on(table.createdAt)
      .where(sql`${table.deletedAt} is null`),
    uniqueIndex("accounts_handle").on(sql`lower(${table.handle})`),
    index("accounts_handle_prefix").on(sql`lower(${table.handle}) collate "C"`),
    index("accounts_origin_prefix")
      .on(sql`${table.origin} collate "C"`)
      .where(sql`${table.origin} is not null`),
    index("accounts_name").using("gin", sql`to_tsvector('simple', ${table.name})`),
    index("accounts_suspended_until")
      .on(table.suspendedUntil)
      .where(sql`${table.suspendedUntil} is not null`),
  ],
);

export const apiTokens = pgTable(
  "api_tokens",
  {
    id: id("id").primaryKey(),
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    digest: text("digest").notNull().unique(),
    name: text("name"),
    usedAt: time("used_at"),
    createdAt: time("created_at").notNull().defaultNow(),
  },
  (table) => [index("api_tokens_account").on(table.accountId)],
);
