import { bigint, customType, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";

export const COUNTERS = ["likes", "comments", "reposts", "bookmarks", "shares", "views"] as const;

/** An item has no row until something is counted for it. */
export const counters = pgTable("counters", {
  item: id("item").primaryKey(),
  likes: integer("likes").notNull(),
  comments: integer("comments").notNull(),
  reposts: integer("reposts").notNull(),
  bookmarks: integer("bookmarks").notNull(),
  shares: integer("shares").notNull(),
  views: integer("views").notNull(),
});

/** Changes that wait to be merged into `counters`. Writers only append, so none waits for another. */
export const countChanges = pgTable(
  "count_changes",
  {
    id: bigint("id", { mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    item: id("item").notNull(),
    counter: text("counter", { enum: COUNTERS }).notNull(),
    delta: integer("delta").notNull(),
    /** The account whose like, bookmark or comment it is. */
    actor: id("actor"),
    /** The account that earns a leaderboard point from this change. */
    earner: id("earner"),
    /** The date of what is counted. An unlike has the date of its like. */
    dated: time("dated").notNull(),
    queuedAt: time("queued_at").notNull().defaultNow(),
  },
  (table) => [index("count_changes_item").on(table.item, table.actor)],
);

const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

export const viewSketches = pgTable("view_sketches", {
  item: id("item").primaryKey(),
  sketch: bytes("sketch").notNull(),
});

/** What an imported post had on its former site, from people whom the import does not name. */
export const unnamedCounts = pgTable("unnamed_counts", {
  item: id("item").primaryKey(),
  likes: integer("likes").notNull(),
  reposts: integer("reposts").notNull(),
});
