import { sql, type SQL, type SQLWrapper } from "drizzle-orm";
import { db, type Database } from "./postgres";
import { processState, runtime } from "./runtime";

type Values = Record<string, unknown>;

interface Preparable<Rows> {
  prepare(name: string): { execute(values: Values): Promise<Rows> };
}

/**
 * Declares a query that every page runs. Building and planning such a query costs more than running
 * it, so both are done once.
 */
export function prepared<Rows>(
  name: string,
  build: (database: Database) => Preparable<Rows>,
): (values: Values) => Promise<Rows> {
  // The embedded database's clients share one backend, so there a statement must have no name.
  const prepareOn = (database: Database): ReturnType<Preparable<Rows>["prepare"]> =>
    build(database).prepare(runtime().embedded ? "" : name);
  const onPool = processState(`prepared.${name}`, () => prepareOn(runtime().database));

  return (values) => {
    const database = db();
    return (database === runtime().database ? onPool() : prepareOn(database)).execute(values);
  };
}

/** Matches any of the values in the placeholder `ids`. */
export function isAmongIds(column: SQLWrapper): SQL {
  return sql`${column} = any(${sql.placeholder("ids")})`;
}
