import { boolean, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { id } from "../columns";
import { accounts } from "./accounts";

export const IMPORT_STATES = ["waiting", "reading", "writing", "done", "failed"] as const;

/** The archive that an account uploaded last. */
export const imports = pgTable("imports", {
  accountId: id("account_id")
    .primaryKey()
    .references(() => accounts.id),
  /** The name of the file that the member uploaded. */
  name: text("name").notNull(),
  /** The archive's name in the media store, until the import has ended. */
  file: text("file"),
  timezone: text("timezone"),
  state: text("state", { enum: IMPORT_STATES }).notNull(),
  done: integer("done").notNull().default(0),
  total: integer("total"),
  result: jsonb("result"),
  problem: text("problem"),
});

/** A "previewed" import has been checked and counted, and waits for an admin to start it. */
export const SITE_IMPORT_STATES = [...IMPORT_STATES, "fetching", "previewed"] as const;

/** The import that an admin asked for last. There is one row at most. */
export const siteImports = pgTable("site_imports", {
  id: id("id").primaryKey(),
  /** The name of the uploaded file, or the address of a running forum. */
  name: text("name").notNull(),
  /** The upload's name in the media store, until the import has ended. */
  file: text("file"),
  isLive: boolean("is_live").notNull(),
  /** The running forum's admin key, until the import has ended. */
  key: jsonb("key").$type<{ key: string; username: string }>(),
  forum: text("forum"),
  isPreview: boolean("is_preview").notNull(),
  state: text("state", { enum: SITE_IMPORT_STATES }).notNull(),
  done: integer("done").notNull().default(0),
  total: integer("total"),
  result: jsonb("result"),
  problem: text("problem"),
});
