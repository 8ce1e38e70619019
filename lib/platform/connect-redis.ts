import { once } from "node:events";
import { Redis, type RedisOptions } from "ioredis";
import { log } from "./log";

const TIMEOUT_MS = 250;

// A cache that is slow is worse than none, so nothing waits for it or is queued for it.
const OPTIONS = {
  commandTimeout: TIMEOUT_MS,
  connectTimeout: 2000,
  enableOfflineQueue: false,
  enableAutoPipelining: true,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  // Drops the connection to a frozen server, so that later reads do not each wait for the timeout.
  socketTimeout: 4 * TIMEOUT_MS,
  retryStrategy: (attempt: number) => Math.min(attempt * 100, 2000),
} satisfies RedisOptions;

/** Connects to a URL or a socket path. If it cannot, it says so and keeps trying in the background. */
export async function connectRedis(address: string): Promise<Redis> {
  const redis = new Redis(address, OPTIONS);

  let reported = false;
  redis.on("ready", () => (reported = false));
  redis.on("error", (error) => {
    if (!reported) log.warn(`Redis is unreachable, so Postgres answers alone: ${error.message}`);
    reported = true;
  });

  await once(redis, "ready").catch(() => undefined);
  return redis;
}
