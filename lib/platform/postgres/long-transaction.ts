import { sql } from "drizzle-orm";
import { rows, tx } from "./database";

/**
 * Exempts the current transaction from the time limits that the database's owner may have set.
 * A backup, a restore or an export holds one transaction while it waits for files or for a slow
 * reader, so it takes as long as the site is large.
 */
export async function liftTimeouts(): Promise<void> {
  // The names are looked up because `transaction_timeout` exists only from Postgres 17 on.
  const limits = await rows<{ name: string }>(sql`
    select name from pg_settings
    where name in ('idle_in_transaction_session_timeout', 'statement_timeout', 'transaction_timeout')`);
  // Citus passes `set local` on to its workers, but not a call of `set_config`.
  for (const { name } of limits) await tx().execute(`set local ${name} = 0`);
}
