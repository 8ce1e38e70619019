// The host's database, as plain functions.
import { host, processState, type ListHost } from "./host";

type Database = ListHost["database"];

export const db: Database["db"] = () => host().database.db();
export const rows: Database["rows"] = (query, database) => host().database.rows(query, database);
export const tx: Database["tx"] = () => host().database.tx();
export const isDistributed: Database["isDistributed"] = () => host().database.isDistributed();
export const noteLocks: Database["noteLocks"] = (kind, names) =>
  host().database.noteLocks(kind, names);

export const preparedSql: Database["preparedSql"] = (name, statement) =>
  onFirstUse(name, () => host().database.preparedSql(name, statement));
export const batched: Database["batched"] = (name, run) =>
  onFirstUse(name, () => host().database.batched(name, run));

/** A module declares its queries as it loads, which is before there is a host. */
function onFirstUse<In, Out>(name: string, declare: () => (input: In) => Out): (input: In) => Out {
  const query = processState(`lists.query.${name}`, declare);
  return (input) => query()(input);
}
