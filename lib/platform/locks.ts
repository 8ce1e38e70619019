// Locks on what has no row. Each is held until its transaction ends.
import { sql } from "drizzle-orm";
import type { Transaction } from "./postgres";

/** On a whole kind of work. */
export async function lockWork(tx: Transaction, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`dogear:${name}`}))`);
}

/** Holds `lockWork` off, but not others who call this. */
export async function holdOffWork(tx: Transaction, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock_shared(hashtext(${`dogear:${name}`}))`);
}

/** On one of very many things, and so by a wider hash. */
export async function lockThing(tx: Transaction, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
}
