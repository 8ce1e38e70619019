// A server that is frozen or cut off refuses nothing: whoever calls it just waits. A watch asks it
// how far its log has got, on a connection of its own, and cuts all the others if it falls silent.
import { Socket } from "node:net";
import pg from "pg";
import { log } from "./log";

const TICK_MS = 250;
/** Counted, not timed, so that a pause of this process is not taken for the server's. */
const MAX_SILENT_TICKS = 12;
const RECONNECT_MS = 5000;

/** A replica that has been promoted, or never was one, replays nothing, and so falls behind. */
const POSITIONS = { primary: "pg_current_wal_flush_lsn()", replica: "pg_last_wal_replay_lsn()" };

export interface Reading {
  /** As `performance.now()` was before the server was asked. */
  at: number;
  /** In bytes of write-ahead log. */
  position: bigint;
}

export interface Watch {
  /** For the connections that are to be cut. */
  config: pg.PoolConfig;
  /** Those of the last seconds, latest first. */
  readings(): Reading[];
  isSilent(): boolean;
  stop(): Promise<void>;
}

export function watchPostgres(connectionString: string, role: keyof typeof POSITIONS): Watch {
  const selectPosition = `select ${POSITIONS[role]} - '0/0' as position`;
  const name = `Postgres${whereIs(connectionString)}`;
  const sockets = new Set<Socket>();
  const own = new Set<Socket>();
  const probe = new pg.Pool({
    connectionString,
    max: 1,
    connectionTimeoutMillis: RECONNECT_MS,
    query_timeout: RECONNECT_MS,
    stream: () => newSocketIn(own),
  });
  probe.on("error", () => undefined).on("connect", (it) => it.on("error", () => undefined));

  let readings: Reading[] = [];
  let silentTicks = 0;
  let isAsking = false;
  const isSilent = (): boolean => silentTicks >= MAX_SILENT_TICKS;

  async function ask(): Promise<void> {
    const at = performance.now();
    try {
      const [row] = (await probe.query<{ position: string }>(selectPosition)).rows;
      readings = [{ at, position: BigInt(row?.position ?? 0) }, ...readings.slice(0, 20)];
    } catch (error) {
      // "Too many connections" is an answer too.
      if (!(error instanceof pg.DatabaseError)) return;
    }
    if (isSilent()) log.info(`${name} answers again.`);
    silentTicks = 0;
  }

  const timer = setInterval(() => {
    if (++silentTicks === MAX_SILENT_TICKS) {
      log.error(`${name} does not answer.`);
      sockets.forEach(cut);
    }
    if (isAsking) return;
    isAsking = true;
    void ask().finally(() => (isAsking = false));
  }, TICK_MS).unref();

  function stream(): Socket {
    const socket = newSocketIn(sockets);
    // Once the driver has begun to connect, which would revive it.
    if (isSilent()) setImmediate(cut, socket);
    return socket;
  }

  return {
    config: { connectionString, stream },
    readings: () => readings,
    isSilent,
    async stop() {
      clearInterval(timer);
      if (isAsking) own.forEach(cut);
      await probe.end();
    },
  };
}

function newSocketIn(sockets: Set<Socket>): Socket {
  const socket = new Socket();
  sockets.add(socket);
  return socket.once("close", () => sockets.delete(socket));
}

function cut(socket: Socket): void {
  socket.destroy(Object.assign(new Error("The database does not answer."), { code: "ENETDOWN" }));
}

/** Without the password. */
export function whereIs(address: string): string {
  if (!URL.canParse(address)) return "";
  const { host, pathname } = new URL(address);
  return ` at ${host}${pathname}`;
}
