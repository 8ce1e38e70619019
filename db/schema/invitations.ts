import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";
import { groups } from "./groups";

export const invitations = pgTable(
  "invitations",
  {
    id: id("id").primaryKey(),
    /** The secret part of the link. */
    code: text("code").notNull().unique(),
    inviterId: id("inviter_id")
      .notNull()
      .references(() => accounts.id),
    note: text("note").notNull(),
    group: text("group_slug").references(() => groups.slug, { onDelete: "set null" }),
    uses: integer("uses").notNull().default(0),
    /** Null for no limit, here and in `expiresAt`. */
    maxUses: integer("max_uses"),
    expiresAt: time("expires_at"),
    /** When it was revoked, or its last use was taken. */
    endedAt: time("ended_at"),
    createdAt: time("created_at").notNull(),
  },
  (table) => [
    index("invitations_inviter").on(table.inviterId),
    index("invitations_group").on(table.group),
  ],
);
