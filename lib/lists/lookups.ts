// The SQL functions whose names start with `lookup_` each read one list. Through them, a query on other tables can ask about a
// list for each of its rows. Postgres puts such a function's text in place of the call, so it costs nothing.
import { sql } from "drizzle-orm";
import { rows, tx } from "./database";

/**
 * Citus cannot join the coordinator's tables to the workers'. So there the same text becomes a PL/pgSQL function,
 * which hides the lists from the query that calls it, and sends each call to its list's shard.
 */
export async function routeLookups(): Promise<void> {
  const functions = await rows<{ definition: string }>(sql`
    select format('create or replace function %s returns %s stable language plpgsql as %L',
      pg_proc.oid::regprocedure, pg_get_function_result(pg_proc.oid),
      format(e'#variable_conflict use_column\\nbegin return query %s; end', prosrc)) as definition
    from pg_proc join pg_language on pg_language.oid = prolang
    where pronamespace = current_schema()::regnamespace and starts_with(proname, 'lookup_') and lanname = 'sql'`);
  for (const { definition } of functions) await tx().execute(definition);
}
