import { bigint, jsonb, pgTable, primaryKey, smallint, text, uuid } from "drizzle-orm/pg-core";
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
  /** The holder's two job runners, whose jobs are handed back if the lease expires. */
  worker: text("worker"),
  slowWorker: text("slow_worker"),
});

/** The outbox: events that have not yet been handed to their consumers. */
export const events = pgTable("events", {
  id: bigint("id", { mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  type: text("type").notNull(),
  items: id("items").array().notNull(),
});

export const SERVICE_KINDS = [
  "postgres",
  "replica",
  "replica_reads",
  "redis",
  "mail",
  "sms",
  "media_writes",
  "media_reads",
  "temp_folder",
  "classifier",
  "webhook",
  "provider",
  "proxy",
  "push",
] as const;

/** The latest failure of each outside service. A row is deleted a week after the last failure. */
export const serviceFailures = pgTable(
  "service_failures",
  {
    kind: text("kind", { enum: SERVICE_KINDS }).notNull(),
    name: text("name").notNull().default(""),
    cause: text("cause").notNull(),
    failedAt: time("failed_at").notNull(),
    lastFailedAt: time("last_failed_at").notNull(),
    recoveredAt: time("recovered_at"),
  },
  (table) => [primaryKey({ columns: [table.kind, table.name] })],
);
