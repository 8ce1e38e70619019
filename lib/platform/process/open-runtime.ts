import { randomBytes } from "node:crypto";
import type pg from "pg";
import type { Config } from "../config/config";
import { migrateJobTables } from "../jobs/worker";
import { hasDistributedTables, NO_REPLICAS } from "../postgres/citus";
import { connectPostgres, explainConnectionError } from "../postgres/connect";
import { pingDatabase } from "../postgres/database";
import { migrate } from "../postgres/migrate";
import { turnOffJitByDefault } from "../postgres/pooler";
import { setting } from "../postgres/settings";
import type { Replica, Watch } from "../postgres/servers";
import { hostAndDatabaseOf } from "../postgres/watch";
import { watchPrimary, watchReplica } from "../postgres/watch-servers";
import { connectCluster, connectRedis } from "../redis/connect";
import type { RedisConnection } from "../redis/connection";
import { runtime } from "./runtime";

export interface RuntimeOptions {
  /** Where the embedded database and its Redis are, if the settings name no Postgres. */
  embedded: { postgres: pg.PoolConfig; redis: string | undefined } | undefined;
  /** The process is a server or a worker, not a short command, so it watches its databases and uses the replicas. */
  isService: boolean;
}

const generatedSecret = setting<{ secret: string }>("secret");

/** Connects, and makes `runtime()` work. */
export async function openRuntime(
  config: Config,
  { embedded, isService }: RuntimeOptions,
): Promise<void> {
  const { databaseUrl: connectionString, replicaUrls } = config;
  const watch =
    isService && connectionString
      ? watchPrimary(connectionString, { hasReplicas: replicaUrls.length > 0 })
      : undefined;
  const primary = embedded?.postgres ?? watch?.config ?? { connectionString };
  globalThis.dogearRuntime = {
    ...connectPostgres(primary, embedded !== undefined),
    config,
    embedded: embedded !== undefined,
    isDistributed: false,
    isService,
    watch,
    replicas: isService ? replicaUrls.map((url) => connectReplica(url, watch)) : [],
    redis: undefined,
    secret: "",
    configMemory: new Map(),
  };
  // Redis is connected only now, because it reports success or failure through the runtime.
  runtime().redis = await connectCache(config, embedded?.redis, isService);
  await pingDatabase().catch((error: unknown) => {
    throw new Error(`Cannot connect to the database: ${explainConnectionError(error)}`);
  });
  await noteIfDistributed();
}

export async function noteIfDistributed(): Promise<void> {
  runtime().isDistributed = await hasDistributedTables(runtime().database);
  if (runtime().isDistributed && runtime().config.replicaUrls.length > 0)
    throw new Error(NO_REPLICAS);
}

/** Brings the schema up to this release, and reads the site's secret. */
export async function prepareDatabase(): Promise<void> {
  if (runtime().link() === "pooler") await turnOffJitByDefault();
  await migrate();
  await migrateJobTables();
  const generated = { secret: randomBytes(32).toString("base64url") };
  runtime().secret = runtime().config.secret ?? (await generatedSecret.keep(generated)).secret;
}

export async function closeRuntime(): Promise<void> {
  const { redis, replicas } = runtime();
  redis?.close();
  await Promise.all(
    [runtime(), ...replicas].map(({ pool, watch }) => pool.end().then(() => watch?.stop())),
  );
  globalThis.dogearRuntime = undefined;
}

function connectReplica(url: string, primary: Watch | undefined): Replica {
  const watch = watchReplica(url, primary);
  return { ...connectPostgres(watch.config), watch, name: hostAndDatabaseOf(url) };
}

async function connectCache(
  { redisUrl, redisClusterUrls }: Config,
  embedded: string | undefined,
  isService: boolean,
): Promise<RedisConnection | undefined> {
  if (redisClusterUrls.length > 0) return connectCluster(redisClusterUrls);
  const address = redisUrl ?? embedded;
  return address && address !== "off" ? connectRedis(address, isService) : undefined;
}
