import { index, integer, pgTable, primaryKey, smallint } from "drizzle-orm/pg-core";
import { id } from "../columns";
import { accounts } from "./accounts";
import { posts } from "./posts";

export const votes = pgTable(
  "votes",
  {
    postId: id("post_id")
      .notNull()
      .references(() => posts.id),
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    /** The indexes of the chosen options. */
    options: smallint("options").array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.postId, table.accountId] }),
    index("votes_account").on(table.accountId),
  ],
);

/** The sums of a poll's rows in `votes`. Whoever changes those holds this row's lock. */
export const voteTotals = pgTable("vote_totals", {
  postId: id("post_id")
    .primaryKey()
    .references(() => posts.id),
  /** By option. It may end early. */
  votes: integer("votes").array().notNull().default([]),
  voters: integer("voters").notNull().default(0),
});
