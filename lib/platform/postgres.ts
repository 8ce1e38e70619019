import { AsyncLocalStorage } from "node:async_hooks";
import { sql, type SQL, type SQLWrapper } from "drizzle-orm";
import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { PgTransactionConfig } from "drizzle-orm/pg-core";
import { processState, runtime } from "./runtime";

export type Transaction = Parameters<Parameters<NodePgDatabase["transaction"]>[0]>[0];
export type Database = NodePgDatabase | Transaction;

const currentTransaction = processState("transaction", () => new AsyncLocalStorage<Transaction>());

/**
 * The transaction that the caller is in, or else the pool. A second connection would not see the
 * transaction's writes, and on the embedded database it would wait for that transaction for ever.
 */
export function db(): Database {
  return currentTransaction().getStore() ?? runtime().database;
}

export function isInTransaction(): boolean {
  return currentTransaction().getStore() !== undefined;
}

/** Runs `work` in a transaction, or in the caller's if there is one. */
export function transaction<T>(
  work: (tx: Transaction) => Promise<T>,
  config?: PgTransactionConfig,
): Promise<T> {
  const storage = currentTransaction();
  const outer = storage.getStore();
  if (outer) return work(outer);
  return runtime().database.transaction((tx) => storage.run(tx, work, tx), config);
}

/** Runs reads that all see the database at one moment. */
export function snapshot<T>(work: () => Promise<T>): Promise<T> {
  return transaction(work, { isolationLevel: "repeatable read", accessMode: "read only" });
}

export async function rows<Row>(query: SQL, database: Database = db()): Promise<Row[]> {
  const result = await database.execute(query);
  return result.rows as Row[];
}

export async function pingDatabase(): Promise<void> {
  await db().execute(sql`select 1`);
}

type ColumnType = "bigint" | "boolean" | "text" | "timestamptz" | "uuid";

/** One array parameter, so that a query's text does not grow with its input. */
export function array(values: readonly unknown[], type: ColumnType): SQL {
  return sql`${sql.param(values)}::${sql.raw(type)}[]`;
}

export function isAnyOf(column: SQLWrapper, values: readonly unknown[], type: ColumnType): SQL {
  return sql`${column} = any(${array(values, type)})`;
}

/** Turns `items` into a table named `given`, with one parameter a column however many rows it has. */
export function given<Item>(
  items: readonly Item[],
  columns: Record<string, [ColumnType, (item: Item, index: number) => unknown]>,
): SQL {
  const arrays = Object.values(columns).map(([type, pick]) => array(items.map(pick), type));
  const names = Object.keys(columns).map((name) => sql.identifier(name));
  return sql`unnest(${sql.join(arrays, sql`, `)}) as given (${sql.join(names, sql`, `)})`;
}
