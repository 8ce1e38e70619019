// A throw-away Citus cluster on loopback.
import pg from "pg";
import { runDogear, type Outcome, type Settings } from "../dogear";
import { ask, createDatabase, newPassword, preparePostgres, type Options } from "../postgres";
import type { Machine } from "../servers";

const CITUS_SETTINGS: Options = {
  shared_preload_libraries: "citus",
  wal_level: "logical",
  max_connections: "200",
  max_locks_per_transaction: "256",
  max_worker_processes: "24",
  "citus.recover_2pc_interval": "1s",
  // Few, since the tests make a hundred sites.
  "citus.shard_count": "6",
};

export async function prepareCitus(
  workerCount: number,
  settings: Options,
): Promise<[coordinator: Machine, ...workers: Machine[]]> {
  const password = newPassword();
  const prepare = (): Promise<Machine> =>
    preparePostgres({ ...CITUS_SETTINGS, ...settings }, undefined, password);
  const workers: Machine[] = [];
  while (workers.length < workerCount) workers.push(await prepare());
  return [await prepare(), ...workers];
}

/** Gives the workers the site's database, and runs `dogear distribute`. Gives what that printed. */
export async function distributeSite(settings: Settings, workerUrls: string[]): Promise<string> {
  const name = new URL(settings.DATABASE_URL ?? "").pathname.slice(1);
  await Promise.all(
    workerUrls.map(async (url) => ask(await createDatabase(url, name), "create extension citus")),
  );
  const hosts = workerUrls.map((url) => new URL(url).host);
  const { status, stdout, stderr } = await runDistribute(hosts, settings);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

/** The sites of a cluster take turns. Adding a worker rewrites the user that they share, and fails beside another such write. */
export async function runDistribute(hosts: string[], settings: Settings): Promise<Outcome> {
  const turn = new pg.Client(new URL("/postgres", settings.DATABASE_URL).href);
  await turn.connect();
  await turn.query("select pg_advisory_lock(0)");
  return runDogear(["distribute", ...hosts], settings).finally(() => turn.end());
}

/** The site's database on another server. */
export function siteOn(serverUrl: string, { DATABASE_URL = "" }: Settings): string {
  return new URL(new URL(DATABASE_URL).pathname, serverUrl).href;
}

/** The rows that each worker has in its own shards of `entries`, counted there. */
export function countEntriesOn(workerUrls: string[], settings: Settings): Promise<number[]> {
  const count = `
    select coalesce(sum((xpath('//count/text()', query_to_xml(
      format('select count(*) from entries_%s', shardid), false, true, '')))[1]::text::int), 0)::int as count
    from pg_dist_shard join pg_dist_placement using (shardid) join pg_dist_local_group using (groupid)
    where logicalrelid = 'entries'::regclass`;
  return Promise.all(
    workerUrls.map(
      async (url) => (await ask<{ count: number }>(siteOn(url, settings), count))[0]?.count ?? 0,
    ),
  );
}
