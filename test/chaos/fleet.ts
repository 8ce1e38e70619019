// Two app processes, a worker, a primary, a replica and a Redis Cluster, on loopback.
import { createWriteStream, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { READY, spawnDogear, type Settings } from "../dogear";
import { readMetric } from "../metrics";
import { preparePostgres } from "../postgres";
import { prepareCluster } from "../redis";
import { freePorts, tempFolder, waitForOutput, type Machine } from "../servers";
import { memberOf, type Member, type Role } from "./member";

export interface Fleet {
  members: Member[];
  settings: Settings;
  /** Of the apps, and then the worker. */
  metricsPorts: number[];
}

const POSTGRES = { fsync: "off", wal_keep_size: "1GB", wal_retrieve_retry_interval: "200ms" };
/** A killed worker's jobs wait for its lease to run out, and then for the next minute. */
const RECOVERY_MS = 150_000;

/** Each member is added to `members` before it starts, so that the caller can always end them all. */
export async function startFleet(members: Member[], logFile: string): Promise<Fleet> {
  async function add(name: string, role: Role, machine: Machine): Promise<void> {
    const member = memberOf(name, role, machine);
    members.push(member);
    await member.start();
  }

  const cluster = await prepareCluster(3);
  for (const [at, node] of cluster.nodes.entries()) await add(`Redis ${at + 1}`, "redis", node);
  await cluster.join();
  const primary = await preparePostgres(POSTGRES);
  await add("the primary", "primary", primary);
  const replica = await preparePostgres(POSTGRES, primary.url);
  await add("the replica", "replica", replica);

  const settings = {
    DOGEAR_DATA: tempFolder(),
    DOGEAR_RATE_LIMIT: "off",
    DATABASE_URL: primary.url,
    DATABASE_REPLICA_URLS: replica.url,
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

  // All three at once, on a database that is still empty.
  const [first, second, ...metricsPorts] = await freePorts(5);
  await Promise.all([
    add("app 1", "app", dogear(["start", "--no-worker"], metricsPorts[0], first)),
    add("app 2", "app", dogear(["start", "--no-worker"], metricsPorts[1], second)),
    add("the worker", "worker", dogear(["worker"], metricsPorts[2])),
  ]);
  return { members, settings, metricsPorts };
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
export async function waitForRecovery({ metricsPorts }: Fleet): Promise<void> {
  for (const port of metricsPorts) {
    await waitUntil("the stores answer", async () => (await readMetric(port, "dogear_up")) === 2);
    await waitUntil(
      "the replica has caught up",
      async () => (await readMetric(port, "dogear_replica_lag_seconds")) < 1,
    );
  }
}
