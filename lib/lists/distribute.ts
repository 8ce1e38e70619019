// Spreads the lists over the workers of a Citus cluster. All of a list's rows are in one shard.
import { sql } from "drizzle-orm";
import { db, rows, tx } from "./database";
import { routeLookups } from "./lookups";

export interface Share {
  /** Its host and port. */
  worker: string;
  shards: number;
  /** The live entries. */
  entries: number;
}

/** Copies the three tables to the workers, and empties them on the coordinator. Nothing else may use the lists meanwhile. */
export async function distributeLists(): Promise<void> {
  await tx().execute(sql`
    select create_distributed_table('lists', 'id', colocate_with => 'none');
    select create_distributed_table('entries', 'list', colocate_with => 'lists');
    select create_distributed_table('slices', 'list', colocate_with => 'lists');
    select truncate_local_data_after_distributing_table(name) from unnest('{lists,entries,slices}'::regclass[]) as name`);
  await routeLookups();
}

/** Evens out the workers' shards. Each is copied while it is in use, and its writers wait only for the switch. */
export async function rebalanceLists(): Promise<void> {
  await db().execute(sql`select rebalance_table_shards('lists')`);
}

export function readShares(): Promise<Share[]> {
  return rows(sql`
    select nodename || ':' || nodeport as worker, count(shardid)::int as shards,
      coalesce(sum(result::numeric), 0)::float8 as entries
    from pg_dist_node left join run_command_on_placements('lists', 'select coalesce(sum(size), 0) from %s')
      using (nodename, nodeport)
    where shouldhaveshards and noderole = 'primary' group by nodename, nodeport order by nodename, nodeport`);
}
