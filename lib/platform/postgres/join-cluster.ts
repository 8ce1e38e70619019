// Makes the database the coordinator of a Citus cluster.
import { sql } from "drizzle-orm";
import { messageOf, rootCause } from "../errors";
import { db, rows } from "./database";

export interface WorkerAddress {
  host: string;
  port: number;
}

/** They become the defaults of Dogear's user in its database, which Citus repeats on each worker. */
const SETTINGS = {
  jit: "off",
  // A transaction has one connection to each worker, and so one snapshot there.
  "citus.max_adaptive_executor_pool_size": "1",
  "citus.multi_shard_modify_mode": "sequential",
  // Dogear orders its own locks. Otherwise a statement on several lists would lock their whole shards.
  "citus.enable_deadlock_prevention": "off",
  "citus.propagate_set_commands": "local",
};

export async function becomeCoordinator(): Promise<void> {
  const [server] = await rows<{ isSuperuser: boolean; hasCitus: boolean }>(sql`
    select current_setting('is_superuser')::boolean as "isSuperuser",
      exists (select from pg_settings where name = 'citus.shard_count') as "hasCitus"`);
  if (!server?.hasCitus)
    throw new Error(
      "This Postgres has no Citus. Install it, and add citus to shared_preload_libraries.",
    );
  if (!server.isSuperuser) throw new Error("On Citus, Dogear's database user must be a superuser.");

  await db().execute(sql`create extension if not exists citus`);
  const defaults = await rows<{ statement: string }>(sql`
    select format('alter role %I in database %I set %s = %L', session_user, current_database(), key, value) as statement
    from json_each_text(${JSON.stringify(SETTINGS)})`);
  for (const { statement } of defaults) await db().execute(statement);
}

/** A worker that the cluster has already is passed over. */
export async function addWorker({ host, port }: WorkerAddress): Promise<void> {
  try {
    await db().execute(sql`select citus_add_node(${host}, ${port})`);
  } catch (error) {
    throw new Error(
      `Cannot add the worker ${host}:${port}: ${messageOf(rootCause(error))}. A worker needs a database of the ` +
        "same name with the extension citus in it, and must let the coordinator log in as the same user.",
    );
  }
}

export async function countWorkers(): Promise<number> {
  return (await rows(sql`select from citus_get_active_worker_nodes()`)).length;
}
