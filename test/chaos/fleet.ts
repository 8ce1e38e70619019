// Two app processes, a worker, a Redis Cluster, and a primary with a replica or with Citus workers, on loopback.
import { createWriteStream, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { distributeSite, prepareCitus } from "../citus/cluster";
import { READY, spawnDogear, type Settings } from "../dogear";
import { readMetric } from "../metrics";
import { createDatabase, preparePostgres } from "../postgres";
import { prepareCluster } from "../redis";
import { freePorts, tempFolder, waitForOutput, type Machine } from "../servers";
import { memberOf, type Member, type Role } from "./member";

export interface Fleet {
  members: Member[];
  settings: Settings;
  /** Of the apps, and then the worker. */
  metricsPorts: number[];
}

type Add = (name: string, role: Role, machine: Machine) => Promise<void>;

const POSTGRES = { fsync: "off", wal_keep_size: "1GB", wal_retrieve_retry_interval: "200ms" };
/** A killed worker's jobs wait for its lease to run out, and then for the next minute. */
const RECOVERY_MS = 150_000;

/** Each member is added to `members` before it starts, so that the caller can always end them all. */
export async function startFleet(
  members: Member[],
  logFile: string,
  { citus }: { citus: boolean },
): Promise<Fleet> {
  const add: Add = async (name, role, machine) => {
    const member = memberOf(name, role, machine);
    members.push(member);
    await member.start();
  };

  const cluster = await prepareCluster(3);
  for (const [at, node] of cluster.nodes.entries()) await add(`Redis ${at + 1}`, "redis", node);
  await cluster.join();

  const settings = {
    DOGEAR_DATA: tempFolder(),
    DOGEAR_RATE_LIMIT: "off",
    ...(await (citus ? addCitus(add) : addReplicated(add))),
    REDIS_CLUSTER_URLS: cluster.nodes.map(({ url }) => url).join(),
  };
  const log = createWriteStream(logFile);
  const dogear = (args: string[], metrics?: number, port?: number): Machine => ({
    url: `http://127.0.0.1:${port}`,
    async launch() {
      const ports = { PORT: port?.toString(), DOGEAR_METRICS_PORT: String(metrics) };
      const child = spawnDogear(args, { ...settings, ...ports });
      child.stderr.on("data", (lines: Buffer) => log.write(lines));
      await waitForOutput(child, READY);
      return child;
    },
    remove: () => rmSync(settings.DOGEAR_DATA, { recursive: true, force: true }),
  });

  // All three at once, on a database that is still empty, unless it has been distributed.
  const [first, second, ...metricsPorts] = await freePorts(5);
  await Promise.all([
    add("app 1", "app", dogear(["start", "--no-worker"], metricsPorts[0], first)),
    add("app 2", "app", dogear(["start", "--no-worker"], metricsPorts[1], second)),
    add("the worker", "worker", dogear(["worker"], metricsPorts[2])),
  ]);
  return { members, settings, metricsPorts };
}

async function addReplicated(add: Add): Promise<Settings> {
  const primary = await preparePostgres(POSTGRES);
  await add("the primary", "primary", primary);
  const replica = await preparePostgres(POSTGRES, primary.url);
  await add("the replica", "replica", replica);
  return { DATABASE_URL: primary.url, DATABASE_REPLICA_URLS: replica.url };
}

/** The last worker is left out of the cluster, so that it can join during the round. */
async function addCitus(add: Add): Promise<Settings> {
  const [coordinator, ...workers] = await prepareCitus(3, POSTGRES);
  await add("the coordinator", "primary", coordinator);
  for (const [at, worker] of workers.entries())
    await add(`Citus ${at + 1}`, "citus worker", worker);
  const settings = { DATABASE_URL: await createDatabase(coordinator.url) };
  await distributeSite(
    settings,
    workers.slice(0, -1).map(({ url }) => url),
  );
  return settings;
}

export async function waitUntil(
  what: string,
  holds: () => Promise<boolean> | boolean,
): Promise<void> {
  const deadline = performance.now() + RECOVERY_MS;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Waited in vain until ${what}.`);
    await sleep(100);
  }
}

/** Every process has found every store again, by itself. */
export async function waitForRecovery({ metricsPorts, settings }: Fleet): Promise<void> {
  for (const port of metricsPorts) {
    await waitUntil("the stores answer", async () => (await readMetric(port, "dogear_up")) === 2);
    if (!settings.DATABASE_REPLICA_URLS) continue;
    await waitUntil(
      "the replica has caught up",
      async () => (await readMetric(port, "dogear_replica_lag_seconds")) < 1,
    );
  }
}
