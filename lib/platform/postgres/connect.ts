import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import { messageOf, rootCause } from "../errors";
import { log } from "../process/log";
import { CITUS_SETTINGS } from "./citus";
import type { Postgres } from "./servers";
import { isUnknownAuthority } from "../services/reports";
import { isDirect, SELECT_BACKEND } from "./pooler";
import { queryRecorder } from "./record-queries";

const POOL_SIZE = 12;
const CONNECT_TIMEOUT_MS = 10_000;

const SESSION_SETTINGS = [
  // Postgres overestimates queries on partitions, and then spends seconds compiling them.
  "set jit = off",
  // A machine that vanishes would otherwise keep its locks for two hours.
  "set tcp_keepalives_idle = 10",
  "set tcp_keepalives_interval = 5",
  "set tcp_keepalives_count = 3",
  ...Object.entries(CITUS_SETTINGS).map(([name, value]) => `set ${name} = '${value}'`),
].join("; ");

/** Creates a connection pool, which connects when it is first used. */
export function connectPostgres(config: pg.PoolConfig, embedded = false): Postgres {
  let link: ReturnType<Postgres["link"]> = embedded ? "embedded" : "unknown";
  async function setUp(client: pg.ClientBase): Promise<void> {
    const [backend] = (await client.query<{ pid: number }>(SELECT_BACKEND)).rows;
    link = isDirect(client, backend?.pid) ? "direct" : "pooler";
    await client.query(SESSION_SETTINGS);
  }

  const pool = new pg.Pool({
    ...config,
    max: POOL_SIZE,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool does await it
    onConnect: embedded ? undefined : setUp,
    // No timeout for the embedded database, which accepts no connection while it runs a statement.
    connectionTimeoutMillis: embedded ? 0 : CONNECT_TIMEOUT_MS,
  });
  // Without listeners, a dropped connection would crash the process. The query on it still gets its error.
  pool.on("error", (error) => log.warn(`Lost a database connection: ${error.message}`));
  pool.on("connect", (client) => client.on("error", () => undefined));

  const sessions = new WeakMap<pg.PoolClient, Postgres["database"]>();
  return {
    pool,
    link: () => link,
    memory: new Map(),
    database: drizzle(pool, { logger: queryRecorder }),
    // Drizzle's `transaction` on a pool never releases a connection whose `begin` failed, so release it here.
    async transaction(work, options) {
      const client = await pool.connect();
      const session = sessions.get(client) ?? drizzle(client, { logger: queryRecorder });
      sessions.set(client, session);
      return session.transaction(work, options).finally(() => client.release());
    },
  };
}

/** Adds advice to an error about the server's certificate, which `psql` does not check by default. */
export function explainConnectionError(error: unknown): string {
  const message = messageOf(rootCause(error));
  if (!isUnknownAuthority(message) && !message.includes("certificate's altnames")) return message;
  return (
    `${message}. Dogear checks the server's certificate and name, even with sslmode=require. End the ` +
    "database's URL with ?sslmode=verify-full&sslrootcert=/path/to/ca.pem to trust a private " +
    "authority, or with ?sslmode=no-verify to encrypt without checking."
  );
}
