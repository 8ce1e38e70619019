// What the two long-running commands, `start` and `worker`, share.
import { setTimeout as sleep } from "node:timers/promises";
import { unknownSettings, type Config } from "@/lib/platform/config/config";
import { whereIs } from "@/lib/platform/postgres/watch";
import { log } from "@/lib/platform/process/log";
import { beginStopping } from "@/lib/platform/process/readiness";
import { runtime } from "@/lib/platform/process/runtime";
import { serveMetrics, type Health } from "./http/serve-metrics";
import type { OpenSite } from "./site";

const STOP_TIMEOUT_MS = 25_000;

export function describeSettings(): void {
  const { config } = runtime();
  console.log(`Database: ${describeDatabase(config)}`);
  for (const url of config.replicaUrls) console.log(`Replica:  Postgres${whereIs(url)}`);
  console.log(`Cache:    ${describeCache(config)}`);
  for (const name of unknownSettings()) log.warn(`${name} is not a setting, and is ignored.`);
}

interface Serving {
  /** Called once the process would stop in good order if it were told to. */
  announce(): void;
  /** What the metrics port reports. Without it, that port is left to another process. */
  health?: () => Health;
  /** Called as soon as the process is told to stop. */
  onStop?(): void;
}

/** Resolves when the process has been told to stop, and has drained. */
export async function runUntilStopped(
  site: OpenSite,
  { announce, health, onStop }: Serving,
): Promise<void> {
  const { metrics, drainMs } = runtime().config;
  const stopMetrics = metrics && health && (await serveMetrics(metrics, health()));
  const stopped = signalled();
  announce();
  try {
    const lost = site.lost.then(() => Promise.reject(new Error("The embedded database stopped.")));
    await Promise.race([stopped, lost]);
    beginStopping();
    onStop?.();
    await sleep(drainMs);
  } finally {
    stopMetrics?.();
    setTimeout(giveUp, STOP_TIMEOUT_MS).unref();
  }
}

function giveUp(): void {
  log.error("Stopping takes too long. Jobs that were running will be run again.");
  process.exit(1);
}

/** Waits for a stop signal. The handlers stay, because Ctrl+C comes twice: from the terminal and from npm. */
function signalled(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

function describeDatabase({ databaseUrl, dataDir }: Config): string {
  return databaseUrl ? `Postgres${whereIs(databaseUrl)}` : `embedded PGlite, in ${dataDir}`;
}

function describeCache({ redisUrl, redisClusterUrls: [node] }: Config): string {
  const { redis } = runtime();
  if (!redis) return "none (every page is read from the database)";
  const single = redisUrl ? `Redis${whereIs(redisUrl)}` : "a private Redis";
  const name = node ? `Redis Cluster${whereIs(node)}` : single;
  return redis.isUp() ? name : `${name}, which cannot be used yet`;
}
