import { sql } from "drizzle-orm";
import {
  bigserial,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

/** An account's standing on a leaderboard. Redis's sorted sets are a copy of this. */
export const standings = pgTable(
  "standings",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    board: text("board").notNull(),
    points: integer("points").notNull(),
    /** In whole seconds. */
    reachedAt: time("reached_at").notNull(),
    /** Counts a board's rows from 0 as they come, and so fills one shard after another. */
    seat: integer("seat").notNull(),
    /** Drawn anew by each change, so that a copy can ask for what it lacks. */
    serial: bigserial("serial", { mode: "number" }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.board] }),
    index("standings_rank").on(
      table.board,
      sql`(-${table.points})`,
      table.reachedAt,
      table.accountId,
    ),
    uniqueIndex("standings_seat").on(table.board, table.seat),
    index("standings_serial").on(table.board, table.serial),
  ],
);
