// Keeps several processes serving one port. Node's `cluster` hands each new connection to the next of them.
import cluster, { type Worker } from "node:cluster";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/platform/process/log";
import { MARKS_BYTES } from "@/lib/platform/process/siblings";
import { withTempFolder } from "@/lib/platform/process/temp-folder";
import type { Order, Report } from "./messages";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;

export interface Processes {
  /** Those that take requests now. */
  serving: Set<Worker>;
  restarts(): number;
  /** Tells them all to drain, and resolves when all have ended. */
  stop(): Promise<void>;
}

interface Wanted {
  count: number;
  /** The arguments of `dogear` for each. */
  args: string[];
  /** Frees the port, which the supervisor holds until a process is prepared. */
  handOver: () => Promise<void>;
}

export const tell = (worker: Worker, order: Order): void =>
  void worker.send(order, () => undefined);

/** Resolves once all are serving. If one ends before that, the others are stopped, and it throws. */
export async function supervise({ count, args, handOver }: Wanted): Promise<Processes> {
  const marks = await openMarks();
  // Only this way of sending keeps a metric that is infinite, or not a number.
  cluster.setupPrimary({ args, stdio: [0, 1, 2, "ipc", marks], serialization: "advanced" });
  const [alive, serving] = [new Set<Worker>(), new Set<Worker>()];
  let handingOver: Promise<void> | undefined;
  let stopping: Promise<void> | undefined;
  let restarts = 0;

  /** `started` says whether it came to serve, and `ended` how it ended. */
  function fork(): { started: Promise<boolean>; ended: Promise<string> } {
    const worker = cluster.fork();
    alive.add(worker);
    worker.on("error", (err) => log.warn({ err }, "A process could not be started or reached"));
    const ended = new Promise<string>((resolve) =>
      worker.process.once("close", (code, signal) => {
        for (const set of [alive, serving]) set.delete(worker);
        resolve(`Process ${worker.process.pid} ended with ${signal ?? `the code ${code}`}`);
      }),
    );
    const started = new Promise<boolean>((resolve) => {
      void ended.then(() => resolve(false));
      worker.on("message", ({ is }: Report) => {
        if (is === "prepared") void (handingOver ??= handOver()).then(() => tell(worker, "listen"));
        if (is === "serving") resolve(Boolean(serving.add(worker)));
      });
    });
    return { started, ended };
  }

  async function keepAlive(current: ReturnType<typeof fork>): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; ; current = fork(), restarts++) {
      pause = (await current.started) ? FIRST_PAUSE_MS : Math.min(2 * pause, LONGEST_PAUSE_MS);
      const how = await current.ended;
      // Ctrl+C reaches all processes at once, so one may end before the supervisor has heard of it.
      await sleep(pause);
      if (stopping) return;
      log.error(`${how}, and is started again.`);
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
  return { serving, restarts: () => restarts, stop: () => (stopping ??= stop()) };
}

/** The file outlives its folder for as long as a process has it open. */
function openMarks(): Promise<number> {
  return withTempFolder((folder) => {
    const path = join(folder, "marks");
    writeFileSync(path, Buffer.alloc(MARKS_BYTES));
    return Promise.resolve(openSync(path, "r+"));
  });
}
