import { EventEmitter } from "node:events";
import {
  Logger,
  parseCronItems,
  run,
  runMigrations,
  runOnce,
  type RunnerOptions,
  type TaskList,
  type WorkerEvents,
} from "graphile-worker";
import { askForDelivery, eventsSoFar } from "./events";
import type { Job } from "./jobs";
import { log } from "./log";
import { transaction } from "./postgres";
import { repeat } from "./repeat";
import { runtime } from "./runtime";

const logger = new Logger(() => (level: string, message) => {
  if (level === "error") log.error(message);
  if (level === "warning") log.warn(message);
});

function optionsFor(jobs: Job<never>[]): RunnerOptions {
  const { pool, embedded } = runtime();
  const taskList: TaskList = Object.fromEntries(
    jobs.map((job) => [job.name, (payload: unknown) => job.run(payload as never)]),
  );
  return {
    pgPool: pool,
    taskList,
    logger,
    noHandleSignals: true,
    // The embedded database's clients share one backend, and so its statement names and NOTIFYs.
    noPreparedStatements: embedded,
    pollInterval: embedded ? 200 : 1000,
    concurrency: embedded ? 1 : 2,
  };
}

export async function migrateJobTables(): Promise<void> {
  await runMigrations(optionsFor([]));
}

/** Is told what a worker's jobs are locked under, so that they can be freed if its process dies. */
type OnStart = (worker: string) => void;

function announcing(onStart: OnStart): WorkerEvents {
  const events: WorkerEvents = new EventEmitter();
  return events.once("pool:create", ({ workerPool }) => onStart(workerPool.id));
}

export async function startWorker(
  jobs: Job<never>[],
  onStart: OnStart,
): Promise<{ stop(): Promise<void> }> {
  const parsedCronItems = parseCronItems(
    jobs.flatMap(({ name, schedule }) =>
      schedule ? [{ task: name, match: schedule, options: { jobKey: name } }] : [],
    ),
  );
  const runner = await run({ ...optionsFor(jobs), parsedCronItems, events: announcing(onStart) });
  const stops = jobs.filter(isRepeating).map((job) => repeat(job, job.everyMs));
  return {
    async stop() {
      await Promise.all(stops.map((stop) => stop()));
      await runner.stop();
    },
  };
}

function isRepeating(job: Job<never>): job is Job & { everyMs: number } {
  return job.everyMs !== undefined;
}

/** Runs jobs until none is due, for a command that must not rely on a server being up. */
export async function runDueJobs(jobs: Job<never>[], onStart: OnStart): Promise<void> {
  for (const job of jobs.filter(isRepeating)) await job.run();
  let delivered: number;
  do {
    delivered = eventsSoFar();
    await transaction(askForDelivery);
    await runOnce({ ...optionsFor(jobs), concurrency: 1, events: announcing(onStart) });
  } while (eventsSoFar() > delivered);
}
