import { randomBytes } from "node:crypto";
import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import type { Config } from "./config";
import { connectRedis } from "./connect-redis";
import { messageOf, rootCause } from "./errors";
import { log } from "./log";
import { migrate } from "./migrate";
import { queryRecorder } from "./queries";
import { runtime } from "./runtime";
import { setting } from "./settings";
import { migrateJobTables } from "./worker";

/** Where the database and the cache are. */
export interface Stores {
  postgres: pg.PoolConfig;
  embedded: boolean;
  /** A URL or a socket path. */
  redis: string | undefined;
}

const POOL_SIZE = 12;
const CONNECT_TIMEOUT_MS = 10_000;

const generatedSecret = setting<{ secret: string }>("secret");

/** Connects, migrates, and makes `runtime()` work. */
export async function openRuntime(config: Config, stores: Stores): Promise<void> {
  const pool = await connectPostgres(stores);
  globalThis.dogearRuntime = {
    config,
    pool,
    database: drizzle(pool, { logger: queryRecorder }),
    embedded: stores.embedded,
    redis: stores.redis ? await connectRedis(stores.redis) : undefined,
    secret: "",
    state: new Map(),
  };

  await migrate();
  await migrateJobTables();
  const generated = { secret: randomBytes(32).toString("base64url") };
  runtime().secret = config.secret ?? (await generatedSecret.keep(generated)).secret;
}

export async function closeRuntime(): Promise<void> {
  const { pool, redis } = runtime();
  redis?.disconnect();
  await pool.end();
  globalThis.dogearRuntime = undefined;
}

async function connectPostgres({ postgres, embedded }: Stores): Promise<pg.Pool> {
  const pool = new pg.Pool({
    ...postgres,
    max: POOL_SIZE,
    // Postgres overestimates queries on partitions, and then spends seconds compiling them.
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool does await it
    onConnect: embedded ? undefined : (client) => client.query("set jit = off"),
    // The embedded database answers nobody while it runs a statement, however long that takes.
    connectionTimeoutMillis: embedded ? 0 : CONNECT_TIMEOUT_MS,
  });
  // Without listeners, a dropped connection would end the process. Its query fails by itself.
  pool.on("error", (error) => log.warn(`Lost a database connection: ${error.message}`));
  pool.on("connect", (client) => client.on("error", () => undefined));

  try {
    await pool.query("select 1");
  } catch (error) {
    await pool.end();
    throw new Error(`Cannot connect to the database: ${messageOf(rootCause(error))}`);
  }
  return pool;
}
