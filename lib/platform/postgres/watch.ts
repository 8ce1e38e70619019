// A server that is frozen or cut off returns no error: its clients just wait. A watch keeps sending it a
// query, on a connection of its own, and closes all the other connections if the server stops answering.
//
// Behind a pooler, that query also waits when every connection of the pool is busy. So the watch then
// logs in once a second and asks again. A pooler that is only busy takes the login and queues the
// query, while one that cannot reach Postgres refuses the login or the query. A frozen Postgres looks to a
// pooler like a busy one, and is found only by a longer wait.
import { Socket } from "node:net";
import pg from "pg";
import { isDirect, SELECT_BACKEND } from "./pooler";
import type { Reading, Watch } from "./servers";

const TICK_MS = 250;
// Time is counted in ticks, so that a pause of this process is not mistaken for a silent server.
const MAX_SILENT_TICKS = 12;
const MAX_BUSY_TICKS = 120;
const TICKS_BETWEEN_LOGINS = 4;
const RECONNECT_TICKS = 20;
const KEPT_READINGS = 21;

/** What PgBouncer says when it is only busy. Its other errors have the same code, 08P01. */
const POOLER_IS_BUSY = /^(query_wait_timeout|no more connections allowed)/;

interface WatchOptions {
  /** The SQL for how far the server's write-ahead log has got. Without it, there are no readings. */
  position?: string;
  /** A query on the other servers that this one needs. It counts as silent if they do not answer. */
  alsoAsk?(): string | undefined;
  /** Called four times a second, once the server has answered, failed or fallen silent. */
  onTick(watch: Watch): void;
  /** How long a pooler that accepts logins may leave the query unanswered. */
  maxBusyTicks?: number;
}

export function watchPostgres(
  connectionString: string,
  { position, alsoAsk, onTick, maxBusyTicks = MAX_BUSY_TICKS }: WatchOptions,
): Watch {
  const question = position ? `${SELECT_BACKEND}, ${position} - '0/0' as position` : SELECT_BACKEND;
  const sockets = new Set<Socket>();
  const own = new Set<Socket>();
  const ownConfig = { connectionString, stream: () => newSocketIn(own) };
  const probe = new pg.Pool({ ...ownConfig, max: 1 });
  probe.on("error", () => undefined).on("connect", (it) => it.on("error", () => undefined));

  let readings: Reading[] = [];
  let error: unknown;
  let [isSilent, isAsking, hasAsked, mayBePooled] = [false, false, false, true];
  const ticksSince = { question: 0, answer: 0, answerOrLogin: 0 };

  async function ask(): Promise<void> {
    const at = performance.now();
    try {
      const client = await probe.connect();
      const { rows } = await client
        .query<{ pid: number; position?: string | null }>(question)
        .finally(() => client.release());
      const [row] = rows;
      mayBePooled = !isDirect(client, row?.pid);
      const other = alsoAsk?.();
      if (other) await probe.query(other);
      const reading = row?.position ? [{ at, position: BigInt(row.position) }] : [];
      readings = reading.length > 0 ? [...reading, ...readings].slice(0, KEPT_READINGS) : [];
      error = undefined;
    } catch (failure) {
      if (isPoolerBusy(failure)) return void (ticksSince.answerOrLogin = 0);
      error = failure;
      // An error such as "too many connections" also shows that the server is alive.
      if (!(failure instanceof pg.DatabaseError) || isPoolerCutOff(failure)) return;
    }
    isSilent = false;
    ticksSince.answer = ticksSince.answerOrLogin = 0;
  }

  async function logIn(): Promise<void> {
    const client = new pg.Client(ownConfig).on("error", () => undefined);
    let leave: NodeJS.Timeout | undefined;
    try {
      await client.connect();
      // Once the pooler has said that it cannot reach Postgres, a login is not enough: only a query's result counts.
      if (!isPoolerCutOff(error)) ticksSince.answerOrLogin = 0;
      leave = setTimeout(() => void client.end(), TICKS_BETWEEN_LOGINS * TICK_MS).unref();
      await client.query(SELECT_BACKEND);
    } catch (failure) {
      if (isPoolerBusy(failure)) ticksSince.answerOrLogin = 0;
      if (isPoolerCutOff(failure)) error = failure;
    }
    clearTimeout(leave);
    await client.end();
  }

  function tick(): void {
    ticksSince.question++;
    ticksSince.answer++;
    ticksSince.answerOrLogin++;
    const hasWaitedEnough =
      ticksSince.answerOrLogin >= MAX_SILENT_TICKS || ticksSince.answer >= maxBusyTicks;
    if (hasWaitedEnough && !isSilent) {
      isSilent = true;
      sockets.forEach(cut);
    }
    if (hasAsked || isSilent) onTick(watch);

    // Reconnect, because the watch's own connection may be dead, as it is after a failover.
    if (isSilent && isAsking && ticksSince.question >= RECONNECT_TICKS) own.forEach(cut);
    if (mayBePooled && !isSilent && ticksSince.answer % TICKS_BETWEEN_LOGINS === 0) void logIn();
    if (isAsking) return;
    [isAsking, ticksSince.question] = [true, 0];
    void ask().finally(() => ([isAsking, hasAsked] = [false, true]));
  }
  const timer = setInterval(tick, TICK_MS).unref();

  function stream(): Socket {
    const socket = newSocketIn(sockets);
    // Close the socket only after the driver has called `connect`, which would reopen it.
    if (isSilent) setImmediate(cut, socket);
    return socket;
  }

  const watch: Watch = {
    config: { connectionString, stream },
    readings: () => readings,
    isSilent: () => isSilent,
    error: () => error,
    async stop() {
      clearInterval(timer);
      if (isAsking) own.forEach(cut);
      await probe.end();
      own.forEach(cut);
    },
  };
  return watch;
}

function isPoolerBusy(error: unknown): boolean {
  return error instanceof pg.DatabaseError && POOLER_IS_BUSY.test(error.message);
}

/** Whether a pooler says that it cannot reach Postgres. It uses SQLSTATE class 08, for connection errors. */
function isPoolerCutOff(error: unknown): boolean {
  return error instanceof pg.DatabaseError && /^08/.test(error.code ?? "") && !isPoolerBusy(error);
}

function newSocketIn(sockets: Set<Socket>): Socket {
  const socket = new Socket();
  sockets.add(socket);
  return socket.once("close", () => sockets.delete(socket));
}

function cut(socket: Socket): void {
  socket.destroy(Object.assign(new Error("The database does not answer."), { code: "ENETDOWN" }));
}

/** The host and the database of a connection URL, without the password. */
export function hostAndDatabaseOf(address: string): string {
  if (!URL.canParse(address)) return "";
  const { host, pathname } = new URL(address);
  return host + pathname;
}

export const whereIs = (address: string): string =>
  hostAndDatabaseOf(address) && ` at ${hostAndDatabaseOf(address)}`;
