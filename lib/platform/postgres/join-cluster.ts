// Makes the database the coordinator of a Citus cluster.
import { sql } from "drizzle-orm";
import { messageOf, rootCause } from "../errors";
import { CITUS_SETTINGS } from "./citus";
import { db, rows, transaction } from "./database";

export interface WorkerAddress {
  host: string;
  port: number;
}

/** As defaults of Dogear's user in its database, they also hold on the workers, and behind a pooler. */
const SETTINGS = { jit: "off", ...CITUS_SETTINGS };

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

/** Adds all or none. A worker that the cluster has already is passed over. */
export function addWorkers(workers: WorkerAddress[]): Promise<void> {
  return transaction(async () => {
    for (const worker of workers) await addWorker(worker);
    const [unfit] = await rows<{ name: string }>(sql`
      select nodename || ':' || nodeport as name from run_command_on_workers('show wal_level')
      where success and result <> 'logical'`);
    if (unfit)
      throw new Error(
        `Set wal_level = logical on ${unfit.name}, and restart it. Without that, no shard can move.`,
      );
  });
}

async function addWorker({ host, port }: WorkerAddress): Promise<void> {
  try {
    await db().execute(sql`select citus_add_node(${host}, ${port})`);
  } catch (error) {
    throw new Error(
      `Cannot add the worker ${host}:${port}. It needs a database of the same name with the extension citus in it, ` +
        "must let the coordinator log in as the same user, and must not be in the cluster under another name. " +
        `Citus said: ${messageOf(rootCause(error))}`,
    );
  }
}

export async function countWorkers(): Promise<number> {
  return (await rows(sql`select from citus_get_active_worker_nodes()`)).length;
}
