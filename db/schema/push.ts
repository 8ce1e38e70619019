import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";
import { authSessions } from "./auth";

/** A browser that wants Web Push. The row is deleted with its session, however that ends. */
export const pushSubscriptions = pgTable(
  "push_subscriptions",
  {
    id: id("id").primaryKey(),
    sessionId: text("session_id")
      .notNull()
      .unique()
      .references(() => authSessions.id, { onDelete: "cascade" }),
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    /** The site's own origin at the time. A copy of the site at another address pushes nothing. */
    origin: text("origin").notNull(),
    endpoint: text("endpoint").notNull(),
    /** The browser's public key and secret, with which each push is encrypted. */
    p256dh: text("p256dh").notNull(),
    auth: text("auth").notNull(),
    locale: text("locale", { enum: ["en", "zh-CN"] }).notNull(),
    /** How many pushes in a row have failed. */
    failures: integer("failures").notNull().default(0),
    pausedUntil: time("paused_until"),
  },
  (table) => [
    index("push_subscriptions_account").on(table.accountId),
    index("push_subscriptions_auth").on(table.auth),
  ],
);
