// Locks on what has no row. Each is held until its transaction ends.
import { sql } from "drizzle-orm";
import { codeOf } from "../errors";
import { runtime } from "../process/runtime";
import { array, noteLocks, transaction, tx } from "./database";
import type { LockKind } from "./lock-order";

/** Lets only one transaction at a time do this kind of work. */
export async function lockWork(kind: LockKind): Promise<void> {
  noteLocks(kind);
  await tx().execute(sql`select pg_advisory_xact_lock(hashtext(${`dogear:${kind}`}))`);
}

/** Makes `lockWork` wait, but not the other callers of this function. */
export async function holdOffWork(kind: LockKind): Promise<void> {
  noteLocks(kind);
  await tx().execute(sql`select pg_advisory_xact_lock_shared(hashtext(${`dogear:${kind}`}))`);
}

/** Locks one of very many things, such as a pair of accounts. It uses a wider hash, so two seldom collide. */
export async function lockThing(kind: LockKind, name: string): Promise<void> {
  noteLocks(kind, [name]);
  await tx().execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
}

/**
 * Locks accounts or threads by their ids. Writers share such a lock, and a moderator takes it alone. Postgres
 * queues these fairly, while shared locks on a row could keep the moderator waiting for ever.
 */
export async function lockIds(
  kind: LockKind,
  ids: string[],
  mode: "shared" | "alone",
): Promise<void> {
  if (ids.length === 0) return;
  noteLocks(kind, ids);
  const lock = sql.raw(
    mode === "shared" ? "pg_advisory_xact_lock_shared" : "pg_advisory_xact_lock",
  );
  await tx().execute(
    sql`select ${lock}(id) from unnest(${array([...new Set(ids)].sort(), "bigint")}) as id`,
  );
}

const LOCK_NOT_AVAILABLE = "55P03";

/**
 * For the upkeep that a read does on its way, which a job or a later read would do anyway. It is given up
 * if another transaction holds one of its locks for longer than `patienceMs`.
 */
export async function unlessLocked(patienceMs: number, work: () => Promise<void>): Promise<void> {
  try {
    await transaction(async () => {
      // The embedded database has no timers, and no second transaction either.
      // Citus passes `set local` on to its workers, but not a call of `set_config`.
      if (!runtime().embedded) await tx().execute(`set local lock_timeout = ${patienceMs}`);
      await work();
    });
  } catch (error) {
    if (codeOf(error) !== LOCK_NOT_AVAILABLE) throw error;
  }
}
