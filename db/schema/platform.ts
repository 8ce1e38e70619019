import { bigint, jsonb, pgTable, smallint, text, uuid } from "drizzle-orm/pg-core";
import { id, time } from "../columns";

export const settings = pgTable("settings", {
  name: text("name").primaryKey(),
  value: jsonb("value").notNull(),
});

/** Leases on the node numbers that go into snowflake ids. */
export const nodes = pgTable("nodes", {
  node: smallint("node").primaryKey(),
  holder: uuid("holder").notNull(),
  expiresAt: time("expires_at").notNull(),
  /** No holder, past or present, has made or will make an id dated after this millisecond. */
  ceiling: bigint("ceiling", { mode: "number" }).notNull(),
  /** The holder's job worker, whose jobs are handed back if the lease expires. */
  worker: text("worker"),
});

/** What happened and has not yet been handed to the consumers. */
export const events = pgTable("events", {
  id: bigint("id", { mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  type: text("type").notNull(),
  items: id("items").array().notNull(),
});
