import { sql } from "drizzle-orm";
import { bigint, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

export const follows = pgTable(
  "follows",
  {
    followerId: id("follower_id")
      .notNull()
      .references(() => accounts.id),
    followeeId: id("followee_id")
      .notNull()
      .references(() => accounts.id),
    createdAt: time("created_at").notNull(),
    /** The version of the followee's profile that the follower's inbox has caught up with, if any. */
    watermark: bigint("watermark", { mode: "number" }),
  },
  (table) => [
    primaryKey({ columns: [table.followerId, table.followeeId] }),
    index("follows_followee").on(table.followeeId, table.followerId),
    index("follows_uncopied")
      .on(table.followerId)
      .where(sql`${table.watermark} is null`),
  ],
);

/** The follows that wait for the followee to approve them. */
export const followRequests = pgTable(
  "follow_requests",
  {
    followerId: id("follower_id")
      .notNull()
      .references(() => accounts.id),
    followeeId: id("followee_id")
      .notNull()
      .references(() => accounts.id),
    createdAt: time("created_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.followerId, table.followeeId] }),
    index("follow_requests_followee").on(table.followeeId),
  ],
);

/** The table keeps its released name, `shuns`. */
export const mutesAndBlocks = pgTable(
  "shuns",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    targetId: id("target_id")
      .notNull()
      .references(() => accounts.id),
    kind: text("kind", { enum: ["mutes", "blocks"] }).notNull(),
    createdAt: time("created_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.targetId, table.kind] }),
    index("shuns_target").on(table.targetId),
  ],
);
