import type { Query, SQL } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import type { QueryResult } from "pg";
import { runtime } from "../process/runtime";
import { currentServer, db, isInTransaction, serverState, type Database } from "./database";

export { isAmongIds, opaqueParam } from "./fragments";

type Values = Record<string, unknown>;

interface Preparable<Rows> {
  prepare(name: string): { execute(values: Values): Promise<Rows> };
}

/**
 * A named statement belongs to one session. The embedded database's clients share one, and a pooler's
 * clients move between several, unless the operator says that it carries their statements along.
 */
export function canNameStatements(): boolean {
  const link = currentServer().link();
  return link === "direct" || (link === "pooler" && runtime().config.poolerKeepsStatements);
}

const statementName = (name: string): string => (canNameStatements() ? name : "");

/**
 * Declares a query that every page or post runs. Building and planning such a query costs more than
 * running it, so both are done once.
 */
export function prepared<Rows>(
  name: string,
  build: (database: Database) => Preparable<Rows>,
): (values: Values) => Promise<Rows> {
  const prepare = (): ReturnType<Preparable<Rows>["prepare"]> =>
    build(db()).prepare(statementName(name));
  const onPool = serverState(`prepared.${name}`, prepare);
  return (values) => {
    // Before the first connection to a replica, it is not known whether statements can be named there.
    const isReusable = !isInTransaction() && currentServer().link() !== "unknown";
    return (isReusable ? onPool() : prepare()).execute(values);
  };
}

export type PreparedSql<Row> = (values: Values) => Promise<Row[]>;

/** A statement whose best form depends on whether Postgres keeps its plan, or plans it for each run. */
export type Statement = SQL | ((isPlanKept: boolean) => SQL);

/** Like `prepared`, for plain SQL with placeholders. The rows are returned as the driver gives them. */
export function preparedSql<Row>(name: string, statement: Statement): PreparedSql<Row> {
  const [kept, forOneRun] = [toQuery(statement, true), toQuery(statement, false)];
  return async (values) => {
    // Citus finds a statement's shard from its values, and so plans each run.
    const query = canNameStatements() && !runtime().isDistributed ? kept : forOneRun;
    const ready = db()._.session.prepareQuery(query, undefined, statementName(name), false);
    return ((await ready.execute(values)) as QueryResult).rows as Row[];
  };
}

function toQuery(statement: Statement, isPlanKept: boolean): Query {
  return new PgDialect().sqlToQuery(
    typeof statement === "function" ? statement(isPlanKept) : statement,
  );
}
