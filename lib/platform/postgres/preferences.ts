import { sql } from "drizzle-orm";
import { settings } from "@/db/schema/platform";
import { serverState, transaction, tx } from "./database";
import { setting } from "./settings";

const FRESH_MS = 1000;

export interface Preferences<T> {
  /** A change by another process shows within a second. */
  read(): Promise<T>;
  /** `alongside` runs in the same transaction, and is given the new settings. If it throws, nothing changes. */
  change(fields: Partial<T>, alongside?: (changed: T) => Promise<void>): Promise<T>;
}

/** Declares a group of settings that an admin chooses. They are read very often, so each process caches them. */
export function preferences<T extends object>(name: string, defaults: T): Preferences<T> {
  const stored = setting<Partial<T>>(name);
  const memory = serverState(`preferences.${name}`, () => ({
    value: defaults,
    readAt: -Infinity,
    changedAt: -Infinity,
  }));

  async function read(): Promise<T> {
    const now = performance.now();
    const { value, readAt, changedAt } = memory();
    if (readAt > changedAt && now - readAt < FRESH_MS) return value;
    const fresh = { ...defaults, ...(await stored.read()) };
    Object.assign(memory(), { value: fresh, readAt: now });
    return fresh;
  }

  async function change(fields: Partial<T>, alongside?: (changed: T) => Promise<void>): Promise<T> {
    await transaction(async () => {
      const merged = { value: sql`${settings.value} || excluded.value` };
      const insert = tx().insert(settings).values({ name, value: fields });
      const upsert = insert.onConflictDoUpdate({ target: settings.name, set: merged });
      const [row] = await upsert.returning();
      await alongside?.({ ...defaults, ...(row?.value as Partial<T>) });
    });
    memory().changedAt = performance.now();
    return read();
  }

  return { read, change };
}
