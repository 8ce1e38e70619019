import { index, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

export const idempotencyKeys = pgTable(
  "idempotency_keys",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    key: text("key").notNull(),
    /** A digest of the request that first used the key. */
    request: text("request").notNull(),
    /** For a request that can be corrected, a digest of all but its text and files. */
    outline: text("outline"),
    answer: json("answer"),
    createdAt: time("created_at").notNull().defaultNow(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.key] }),
    index("idempotency_keys_age").on(table.createdAt),
  ],
);
