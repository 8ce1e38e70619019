import { sql } from "drizzle-orm";
import { settings } from "@/db/schema/platform";
import { siblingsMark } from "../process/siblings";
import { isInTransaction, serverState, transaction, tx } from "./database";
import { setting } from "./settings";

const FRESH_MS = 1000;

export interface Preferences<T> {
  /** A change by a process that was started apart shows within a second. */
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
    mark: 0,
    loading: undefined as { since: number; value: Promise<T> } | undefined,
  }));
  const siblings = siblingsMark(name);

  const isFresh = (since: number): boolean =>
    since > memory().changedAt && performance.now() - since < FRESH_MS;

  async function load(): Promise<T> {
    const readAt = performance.now();
    const value = { ...defaults, ...(await stored.read()) };
    Object.assign(memory(), { value, readAt });
    return value;
  }

  async function read(): Promise<T> {
    const [kept, mark] = [memory(), siblings.read()];
    if (mark !== kept.mark) Object.assign(kept, { mark, changedAt: performance.now() });
    if (isFresh(kept.readAt)) return kept.value;
    // A shared query may be waiting for this transaction's connection.
    if (isInTransaction()) return load();
    // Thousands of sockets may ask at once, for one hint.
    if (!kept.loading || !isFresh(kept.loading.since)) {
      kept.loading = { since: performance.now(), value: load() };
      kept.loading.value.catch(() => (kept.loading = undefined));
    }
    return kept.loading.value;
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
    siblings.renew();
    return read();
  }

  return { read, change };
}
