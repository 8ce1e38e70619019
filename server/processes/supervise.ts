// Keeps several processes running.
import cluster, { type Worker } from "node:cluster";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/platform/process/log";
import { MARKS_BYTES } from "@/lib/platform/process/siblings";
import { withTempFolder } from "@/lib/platform/process/temp-folder";
import { onReport, tell } from "./messages";
import type { SharedPort } from "./shared-port";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
/** Pings are counted, and not the time, so that a machine that wakes from sleep kills nothing. */
const STUCK_AFTER = { pings: 20, everyMs: 1000 };

export interface Processes extends Pick<SharedPort, "serving"> {
  restarts(): number;
  /** Tells them all to drain, and resolves when all have ended. */
  stop(): Promise<void>;
}

interface Wanted {
  count: number;
  /** The arguments of `dogear` for each. */
  args: string[];
  port: SharedPort;
}

/** Resolves once all are serving. If one ends before that, the others are stopped, and it throws. */
export async function supervise({ count, args, port }: Wanted): Promise<Processes> {
  const marks = await openMarks();
  // Only this way of sending keeps a metric that is infinite, or not a number.
  cluster.setupPrimary({ args, stdio: [0, 1, 2, "ipc", marks], serialization: "advanced" });
  const alive = new Set<Worker>();
  let stopping: Promise<void> | undefined;
  let restarts = 0;
  // A process ends by itself once its supervisor has gone, unless it is stuck.
  process.once("exit", () => alive.forEach((worker) => worker.process.kill("SIGKILL")));

  /** `started` says whether it came to serve, and `ended` how it ended. */
  function fork(): { started: Promise<boolean>; ended: Promise<string> } {
    const worker = cluster.fork();
    alive.add(worker);
    port.add(worker);
    worker.on("error", (err) => log.warn({ err }, "A process could not be started or reached"));
    const ended = new Promise<string>((resolve) =>
      worker.process.once("close", (code, signal) => {
        alive.delete(worker);
        resolve(`Process ${worker.process.pid} ended with ${signal ?? `the code ${code}`}`);
      }),
    );
    const started = new Promise<boolean>((resolve) => {
      void ended.then(() => resolve(false));
      onReport(worker, "serving", () => {
        if (restarts > 0) log.info(`Process ${worker.process.pid} takes requests.`);
        killIfStuck(worker);
        resolve(true);
      });
    });
    return { started, ended };
  }

  async function keepAlive(current: ReturnType<typeof fork>): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; ; current = fork(), restarts++) {
      pause = (await current.started) ? FIRST_PAUSE_MS : Math.min(2 * pause, LONGEST_PAUSE_MS);
      const how = await current.ended;
      // Ctrl+C reaches all processes at once, so one may end before the supervisor has heard of it.
      await sleep(FIRST_PAUSE_MS);
      if (!stopping) log.error(`${how}, and is started again.`);
      await sleep(pause - FIRST_PAUSE_MS);
      if (stopping) return;
    }
  }

  async function stop(): Promise<void> {
    const ending = [...alive].map(({ process }) => once(process, "close"));
    for (const { process } of alive) process.kill("SIGTERM");
    await Promise.allSettled(ending);
    closeSync(marks);
  }

  const first = Array.from({ length: count }, fork);
  try {
    await Promise.all(
      first.map(async ({ started, ended }) => {
        if (!(await started)) throw new Error(`${await ended} before it was ready.`);
      }),
    );
  } catch (error) {
    await stop();
    throw error;
  }
  for (const each of first) void keepAlive(each);
  return { serving: port.serving, restarts: () => restarts, stop: () => (stopping ??= stop()) };
}

function killIfStuck(worker: Worker): void {
  let unanswered = 0;
  onReport(worker, "alive", () => (unanswered = 0));
  const pinging = setInterval(() => {
    if (unanswered++ < STUCK_AFTER.pings) return tell(worker, "ping");
    log.error(`Process ${worker.process.pid} no longer answers, and is killed.`);
    worker.process.kill("SIGKILL");
  }, STUCK_AFTER.everyMs);
  worker.process.once("close", () => clearInterval(pinging));
}

/** The file outlives its folder for as long as a process has it open. */
function openMarks(): Promise<number> {
  return withTempFolder((folder) => {
    const path = join(folder, "marks");
    writeFileSync(path, Buffer.alloc(MARKS_BYTES));
    return Promise.resolve(openSync(path, "r+"));
  });
}
