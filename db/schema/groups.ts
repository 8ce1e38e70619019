import { index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";

/** The groups that an admin has made. The built-in ones have no row. */
export const groups = pgTable("groups", {
  id: id("id").primaryKey(),
  /** It never changes, so forums and memberships name a group by it. */
  slug: text("slug").notNull().unique(),
  name: text("name").notNull(),
  createdAt: time("created_at").notNull(),
});

export const groupMembers = pgTable(
  "group_members",
  {
    accountId: id("account_id")
      .notNull()
      .references(() => accounts.id),
    group: text("group_slug")
      .notNull()
      .references(() => groups.slug),
    createdAt: time("created_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.group] }),
    index("group_members_group").on(table.group),
  ],
);
