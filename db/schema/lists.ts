// The first migration adds what Drizzle cannot declare: `entries` and `slices` are hash-partitioned
// by `list`, and `entries_live` includes `added`.
import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { id, key, time } from "../columns";

export const lists = pgTable("lists", {
  id: uuid("id").primaryKey(),
  name: text("name").notNull(),
  version: bigint("version", { mode: "number" }).notNull(),
  size: bigint("size", { mode: "number" }).notNull().default(0),
  /** The greatest key ever added. */
  high: key("high").notNull(),
  /** Pins below this version have expired. */
  floor: bigint("floor", { mode: "number" }).notNull().default(0),
  /** Above 0 for an inbox, which takes no key with a lower prefix, and keeps no slices. */
  horizon: bigint("horizon", { mode: "number" }).notNull().default(0),
});

/** What the coordinator of a Citus cluster has committed of each list. See `lib/lists/commits.ts`. */
export const listCommits = pgTable("list_commits", {
  list: uuid("list").primaryKey(),
  version: bigint("version", { mode: "number" }).notNull(),
  /** The last version that was written together with another part of the same list. */
  moved: bigint("moved", { mode: "number" }).notNull(),
});

export const entries = pgTable(
  "entries",
  {
    list: uuid("list").notNull(),
    item: id("item").notNull(),
    added: bigint("added", { mode: "number" }).notNull(),
    removed: bigint("removed", { mode: "number" }),
    /** Set on removal: when the sweeper may forget the entry. */
    expiresAt: time("expires_at"),
    key: key("key").notNull(),
    /** The key was at or below the list's `high` when it was added. */
    late: boolean("late").notNull(),
  },
  (table) => {
    const isRemoved = sql`${table.removed} is not null`;
    return [
      primaryKey({ columns: [table.list, table.item, table.added] }),
      uniqueIndex("entries_live")
        .on(table.list, table.key)
        .where(sql`${table.removed} is null`),
      index("entries_late")
        .on(table.list, table.added)
        .where(sql`${table.late} and ${table.removed} is null`),
      index("entries_removed_by_version").on(table.list, table.removed).where(isRemoved),
      index("entries_removed_by_key").on(table.list, table.key).where(isRemoved),
      index("entries_expiring")
        .on(table.expiresAt)
        .where(sql`${table.expiresAt} is not null`),
    ];
  },
);

export const slices = pgTable(
  "slices",
  {
    list: uuid("list").notNull(),
    /** The slice holds the live entries from this key up to the next slice's head. */
    head: key("head").notNull(),
    size: integer("size").notNull(),
    version: bigint("version", { mode: "number" }).notNull(),
    writtenAt: timestamp("written_at", { withTimezone: true })
      .notNull()
      .default(sql`clock_timestamp()`),
  },
  (table) => [primaryKey({ columns: [table.list, table.head] })],
);
