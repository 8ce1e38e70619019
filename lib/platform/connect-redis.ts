import { once } from "node:events";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { messageOf } from "./errors";
import { log } from "./log";

export type RedisClient = Redis | Cluster;

export interface Subscriber {
  onMessage(message: string): void;
  /** At first, and after each outage, in which anything may have been missed. */
  onSubscribed(): void;
}

export interface RedisConnection {
  client: RedisClient;
  isUp(): boolean;
  /** Gives the function that ends it. */
  subscribe(channel: string, subscriber: Subscriber): () => void;
  close(): void;
}

const TIMEOUT_MS = 250;
const CLUSTER_CHECK_MS = 500;

// A cache that is slow is worse than none, so nothing waits for it or is queued for it.
const IMPATIENT = {
  commandTimeout: TIMEOUT_MS,
  connectTimeout: 2000,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  // Drops the connection to a frozen server, so that later reads do not each wait for the timeout.
  socketTimeout: 4 * TIMEOUT_MS,
} satisfies RedisOptions;

const backOff = (attempt: number): number => Math.min(attempt * 100, 2000);

function reportOutage(error: unknown): void {
  log.warn(`Redis is unreachable, so Postgres answers alone: ${messageOf(error)}`);
}

/** Connects to a URL or a socket path. If it cannot, it says so and keeps trying in the background. */
export async function connectRedis(address: string): Promise<RedisConnection> {
  const client = new Redis(address, {
    ...IMPATIENT,
    enableOfflineQueue: false,
    enableAutoPipelining: true,
    retryStrategy: backOff,
  });

  let reported = false;
  client.on("ready", () => (reported = false));
  client.on("error", (error) => {
    if (!reported) reportOutage(error);
    reported = true;
  });

  function subscribe(channel: string, { onMessage, onSubscribed }: Subscriber): () => void {
    const listener = client.duplicate({ autoResubscribe: false });
    listener.on("error", () => undefined);
    listener.on("ready", () => {
      listener.subscribe(channel).then(onSubscribed, () => listener.disconnect(true));
    });
    listener.on("message", (_channel, message) => onMessage(message));
    return () => listener.removeAllListeners("ready").disconnect();
  }

  await once(client, "ready").catch(() => undefined);
  return {
    client,
    isUp: () => client.status === "ready",
    subscribe,
    close: () => client.disconnect(),
  };
}

/** A cluster counts as down while any of its masters does not answer, since a page needs several. */
export async function connectCluster(urls: string[]): Promise<RedisConnection> {
  const { username, password, protocol } = new URL(urls[0] ?? "");
  const client = new Cluster(urls, {
    redisOptions: {
      ...IMPATIENT,
      username: decodeURIComponent(username),
      password: decodeURIComponent(password),
      tls: protocol === "rediss:" ? {} : undefined,
    },
    // Certificates name hosts, not their addresses.
    dnsLookup: (host, resolved) => resolved(null, host),
    // Its own check would wait without a word while the cluster is down.
    enableReadyCheck: false,
    enableOfflineQueue: false,
    maxRedirections: 3,
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
    clusterRetryStrategy: backOff,
  });
  client.on("error", () => undefined);

  let isUp: boolean | undefined;
  let checking: Promise<void> | undefined;
  const subscriptions = new Set<() => Promise<void>>();
  async function check(): Promise<void> {
    try {
      // One late answer may be this process's own pause, and is not worth every page reading again.
      await pingMasters(client).catch(() => pingMasters(client));
      if (!isUp) await Promise.all([...subscriptions].map((renew) => renew()));
      isUp = true;
    } catch (error) {
      if (isUp !== false) reportOutage(error);
      isUp = false;
    }
  }

  function subscribe(channel: string, { onMessage, onSubscribed }: Subscriber): () => void {
    const hear = (_channel: string, message: string): void => onMessage(message);
    const renew = (): Promise<void> => client.subscribe(channel).then(onSubscribed);
    subscriptions.add(renew);
    client.on("message", hear);
    renew().catch(() => (isUp = false));
    return () => void (subscriptions.delete(renew), client.off("message", hear));
  }

  await once(client, "ready").catch(() => undefined);
  await check();
  const timer = setInterval(() => {
    checking ??= check().finally(() => (checking = undefined));
  }, CLUSTER_CHECK_MS).unref();
  return {
    client,
    isUp: () => isUp === true,
    subscribe,
    close: () => (clearInterval(timer), client.disconnect()),
  };
}

/** A master that is gone is forgotten until the slots are read again, as is one that has taken over. */
async function pingMasters(cluster: Cluster): Promise<void> {
  const reachable = (): number => cluster.nodes("master").length;
  const wanted = (): number => new Set(cluster.slots.map(([master]) => master)).size;
  if (cluster.status !== "ready") throw new Error("No node of the cluster is ready.");
  try {
    if (reachable() < wanted()) throw new Error("A master is missing.");
    const states = await Promise.all(cluster.nodes("master").map((node) => node.cluster("INFO")));
    if (!states.every((state) => state.includes("cluster_state:ok")))
      throw new Error("The cluster is down.");
  } catch (error) {
    cluster.refreshSlotsCache();
    throw error;
  }
}
