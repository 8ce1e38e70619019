import { index, pgTable, primaryKey } from "drizzle-orm/pg-core";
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
  },
  (table) => [
    primaryKey({ columns: [table.followerId, table.followeeId] }),
    index("follows_followee").on(table.followeeId),
  ],
);
