// Metrics have their own port, so that the public port need not guard them, and a worker can serve them too.
import { createServer } from "node:http";
import {
  collectDefaultMetrics,
  Gauge,
  prometheusContentType,
  type Aggregator,
  type Registry,
} from "prom-client";
import { measureQueue } from "@/lib/moderation/jobs/queue";
import { lagOf } from "@/lib/platform/postgres/replicas";
import { metrics } from "@/lib/platform/process/metrics";
import { refuseUnlessReady } from "@/lib/platform/process/readiness";
import { runtime } from "@/lib/platform/process/runtime";
import { listen } from "./listen";

export interface Health {
  /** Gives the metrics as they are now. */
  measure(): Promise<Pick<Registry, "metrics" | "getMetricsAsJSON">>;
  refuseUnlessReady(): Promise<void>;
}

export function ownHealth(): Health {
  const { registry } = metrics();
  collectDefaultMetrics({ register: registry });
  const refresh = addGauges(registry);
  return { measure: () => refresh().then(() => registry), refuseUnlessReady };
}

/** Starts the metrics server. Returns a function that stops it. */
export async function serveMetrics(
  address: { host: string; port: number },
  health = ownHealth(),
): Promise<() => void> {
  const server = createServer(({ url }, response) => {
    const answer = async (): Promise<string> =>
      url === "/ready"
        ? health.refuseUnlessReady().then(() => "ready\n")
        : health.measure().then((registry) => registry.metrics());
    if (url !== "/ready" && url !== "/metrics") return void response.writeHead(404).end();
    answer().then(
      (text) => response.writeHead(200, { "content-type": prometheusContentType }).end(text),
      () => response.writeHead(503).end(),
    );
  });
  await listen(server, address, "DOGEAR_METRICS_PORT");
  return () => server.close().closeAllConnections();
}

/** Registers the gauges. Returns a function that refreshes their values. */
function addGauges(registry: Registry): () => Promise<void> {
  // `aggregator` says how the values of several processes become one.
  const gauge = (
    name: string,
    aggregator: Aggregator,
    help: string,
    ...labelNames: string[]
  ): Gauge =>
    new Gauge({ name: `dogear_${name}`, help, labelNames, aggregator, registers: [registry] });
  const isUp = gauge(
    "up",
    "min",
    "Whether a store answers, and does all that it is asked.",
    "store",
  );
  const jobLag = gauge("job_lag_seconds", "max", "How long the oldest job that is due has waited.");
  const jobs = gauge("jobs", "max", "The site's jobs that are due, or have failed.", "state");
  const events = gauge("events_waiting", "max", "Events that no worker has handed on yet.");
  const replicaLag = gauge("replica_lag_seconds", "max", "In the order of the setting.", "replica");
  const waiting = gauge(
    "queries_waiting",
    "sum",
    "Queries that wait for a connection to the primary.",
  );

  return async () => {
    const { redis, replicas, pool } = runtime();
    if (redis) isUp.set({ store: "redis" }, Number(redis.isHealthy()));
    replicas.forEach((replica, at) => replicaLag.set({ replica: at + 1 }, lagOf(replica) / 1000));
    waiting.set(pool.waitingCount);

    const queue = await measureQueue().catch(() => undefined);
    isUp.set({ store: "postgres" }, Number(queue !== undefined));
    jobLag.set(queue?.lagSeconds ?? NaN);
    jobs.set({ state: "due" }, queue?.due ?? NaN);
    jobs.set({ state: "failed" }, queue?.failed ?? NaN);
    events.set(queue?.events ?? NaN);
  };
}
