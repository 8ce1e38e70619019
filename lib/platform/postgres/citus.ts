// A Citus cluster commits in two phases: on the coordinator first, and then on each worker. No snapshot spans
// its servers, so for a moment a reader can see a commit on one server and not yet on another.
import { sql } from "drizzle-orm";
import type { NodePgDatabase } from "drizzle-orm/node-postgres";

type Connection = Pick<NodePgDatabase, "execute">;

/** A replica of the coordinator would take its lists from the workers, which are ahead of its posts. */
export const NO_REPLICAS =
  "A site on Citus cannot read from replicas. Unset DATABASE_REPLICA_URLS.";

/** Every connection has these. On a Postgres without Citus they do nothing. */
export const CITUS_SETTINGS = {
  // A transaction has one connection to each worker, and so one snapshot there.
  "citus.max_adaptive_executor_pool_size": "1",
  "citus.multi_shard_modify_mode": "sequential",
  // Dogear orders its own locks. Otherwise a statement on several lists would lock their whole shards.
  "citus.enable_deadlock_prevention": "off",
  "citus.propagate_set_commands": "local",
};

export const ASK_EVERY_WORKER = "select from lists limit 1";

export async function hasDistributedTables(database: Connection): Promise<boolean> {
  const hasRows = async (query: string): Promise<boolean> =>
    (await database.execute(query)).rows.length > 0;
  return (
    (await hasRows("select from pg_extension where extname = 'citus'")) &&
    hasRows("select from pg_dist_partition where logicalrelid = to_regclass('lists')")
  );
}

/** Finishes the commits that a worker missed while it was down. Citus would do so at its own interval. */
export async function recoverCommits(database: Connection): Promise<void> {
  await database.execute(sql`select recover_prepared_transactions()`);
}

/**
 * As the first statement of a repeatable-read transaction, it starts the snapshots of all servers while no commit
 * is under way. Each commit writes to `pg_dist_transaction`, and keeps its lock on that until the workers have
 * committed too. Rolling back to the savepoint frees the lock, and keeps the snapshots.
 */
export async function alignSnapshots(transaction: Connection): Promise<void> {
  // The first lock waits for a vacuum without holding up any commit.
  await transaction.execute(`
    savepoint aligning;
    lock table pg_dist_transaction in share update exclusive mode;
    lock table pg_dist_transaction in share mode;
    ${ASK_EVERY_WORKER};
    rollback to savepoint aligning;
    release savepoint aligning`);
}

/** Which worker holds each shard, as one string. */
export async function readPlacements(database: Connection): Promise<string> {
  const { rows } = await database.execute(
    sql`select shardid, groupid, placementid from pg_dist_placement order by placementid`,
  );
  return JSON.stringify(rows);
}
