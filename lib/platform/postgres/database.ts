import { AsyncLocalStorage } from "node:async_hooks";
import { sql, type SQL } from "drizzle-orm";
import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { PgTransactionConfig } from "drizzle-orm/pg-core";
import { codeOf } from "../errors";
import { log } from "../process/log";
import { processState, runtime } from "../process/runtime";
import { stateIn } from "../process/state";
import { alignSnapshots, recoverCommits } from "./citus";
import { checkLockOrder, lockChecks, type HeldLocks, type LockKind } from "./lock-order";
import type { Postgres } from "./servers";

export { array, isAnyOf, unnestRows } from "./fragments";

type Transaction = Parameters<Parameters<NodePgDatabase["transaction"]>[0]>[0];
export type Database = NodePgDatabase | Transaction;

interface Scope {
  server: Postgres;
  tx?: Transaction;
  locks?: HeldLocks;
  onCommit?: (() => void)[];
}

const scope = processState("postgres.scope", () => new AsyncLocalStorage<Scope>());

export const currentServer = (): Postgres => scope().getStore()?.server ?? runtime();

/** Sends the queries of `work` to this server. Any others go to the primary. */
export function onServer<T>(server: Postgres, work: () => Promise<T>): Promise<T> {
  return scope().run({ server }, work);
}

/**
 * Process state that is kept apart for each database server, so that nobody who reads from the
 * primary waits for a replica, or is given what one said.
 */
export const serverState = stateIn(() => currentServer().memory);

/**
 * The transaction that the caller is in, or else the pool. A second connection would not see the
 * transaction's writes, and on the embedded database it would wait for that transaction for ever.
 */
export function db(): Database {
  return scope().getStore()?.tx ?? currentServer().database;
}

/** The same as `db()`, for a statement that is only correct inside a transaction, such as taking a lock. */
export function tx(): Transaction {
  const current = scope().getStore()?.tx;
  if (!current) throw new Error("This must be called inside transaction().");
  return current;
}

export function isInTransaction(): boolean {
  return scope().getStore()?.tx !== undefined;
}

const DEADLOCK = "40P01";

/**
 * Runs `work` in a transaction, or in the caller's if there is one. After a deadlock it runs `work` a second
 * time, so `work` must change nothing but the database.
 */
export async function transaction<T>(
  work: () => Promise<T>,
  config?: PgTransactionConfig,
): Promise<T> {
  if (isInTransaction()) return work();
  const server = currentServer();
  const run = async (): Promise<T> => {
    const locks: HeldLocks | undefined = lockChecks.isOn ? new Map() : undefined;
    const onCommit: (() => void)[] = [];
    const result = await server.transaction(
      (begun) => scope().run({ server, tx: begun, locks, onCommit }, work),
      config,
    );
    for (const callback of onCommit) callback();
    return result;
  };
  try {
    return await run();
  } catch (err) {
    // A snapshot may already have sent a part of what it read.
    if (codeOf(err) !== DEADLOCK || config?.accessMode === "read only") throw err;
    log.warn({ err }, "A transaction lost a deadlock, and runs again");
    return run();
  }
}

/** Runs `callback` once the caller's transaction has committed, or at once if there is none. */
export function afterCommit(callback: () => void): void {
  const waiting = scope().getStore()?.onCommit;
  if (waiting) waiting.push(callback);
  else callback();
}

/** Call it beside every statement that takes locks. See `lock-order.ts`. */
export function noteLocks(kind: LockKind, names: string[] = [kind]): void {
  const held = scope().getStore()?.locks;
  if (held) checkLockOrder(held, kind, names);
}

/** Runs reads that all see the database at one moment. */
export async function snapshot<T>(work: () => Promise<T>): Promise<T> {
  const mustAlign = runtime().isDistributed && !isInTransaction();
  if (mustAlign) await recoverCommits(db());
  return repeatableRead(async () => {
    if (mustAlign) await alignSnapshots(tx());
    return work();
  });
}

/** Like `snapshot`, but on a Citus cluster each server has a moment of its own, and no writer is held up. */
export function repeatableRead<T>(work: () => Promise<T>): Promise<T> {
  return transaction(work, { isolationLevel: "repeatable read", accessMode: "read only" });
}

/** Resolves once all that has been committed can be read. Only on a Citus cluster can that take a moment. */
export async function commitsSettled(): Promise<void> {
  if (runtime().isDistributed) await snapshot(() => Promise.resolve());
}

export async function rows<Row>(query: SQL, database: Database = db()): Promise<Row[]> {
  const result = await database.execute(query);
  return result.rows as Row[];
}

export async function pingDatabase(): Promise<void> {
  await db().execute(sql`select 1`);
}

/** For Drizzle's `values`, which takes a parameter for each value. A statement may have 65,535. */
export const ROWS_PER_INSERT = 1000;

export const daysAgo = (days: number): SQL => sql`now() - ${days} * interval '1 day'`;
