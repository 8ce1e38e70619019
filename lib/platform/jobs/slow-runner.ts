// The second graphile-worker runner. It runs slow jobs, so that they hold up no ordinary job.
import { runTaskList, type JobHelpers, type RunnerOptions, type TaskList } from "graphile-worker";
import { skipListening } from "../postgres/pooler";
import { runtime } from "../process/runtime";
import { HOUR_MS } from "../time";
import { repeat } from "./repeat";
import { enqueueSlow, type Postponed, type SlowJob, type SlowPayload } from "./slow-job";
import {
  announcing,
  failJob,
  freeDroppedJobs,
  optionsFor,
  type OnStart,
  type Runner,
} from "./worker";

const WORKERS = 49;
/** With this many busy, only an empty lane may start a job. The rest is one worker for each possible lane. */
const SHARED_WORKERS = 24;
const POLL_MS = 300;

/** The lane rests for a second after a failure, so that a service which is down is not flooded. */
function afterFailure(attempt: number): Postponed {
  // The random part keeps jobs that failed together from coming back together.
  const delayMs = Math.min(10_000 * 2 ** attempt, HOUR_MS) * (1 + Math.random() / 5);
  return { runAt: new Date(Date.now() + delayMs), restMs: 1000 };
}

export function slowOptionsFor(
  jobs: SlowJob[],
  stopping: AbortSignal,
): RunnerOptions & { taskList: TaskList } {
  const places = new Set<{ lane: string; atOnce: number }>();

  function isFull({ lane, atOnce }: { lane: string; atOnce: number }): boolean {
    const taken = [...places].filter((place) => place.lane === lane).length;
    return taken >= (places.size < SHARED_WORKERS ? atOnce : 1);
  }

  async function forbiddenFlags(): Promise<string[]> {
    const paused = await Promise.all(jobs.map(async (job) => (await job.pausedLanes?.()) ?? []));
    return [...paused.flat(), ...[...places].filter(isFull).map(({ lane }) => lane)];
  }

  async function perform(job: SlowJob, queued: JobHelpers["job"]): Promise<void> {
    const { id, failures = 0 } = queued.payload as SlowPayload;
    const [lane = job.name] = Object.keys(queued.flags ?? {});
    const attempt = failures + queued.attempts;
    const again = { id, lane, failures: attempt - 1 };
    const place = { lane, atOnce: job.atOnce };
    // Two workers can each fetch a job for a lane's last place.
    if (isFull(place)) return enqueueSlow(job, [{ ...again, runAt: queued.run_at }]);

    places.add(place);
    const outcome = await job.run(id, { lane, attempt, stopping }).catch((error: unknown) => {
      places.delete(place);
      return failJob(job, error);
    });
    if (outcome === "done") return void places.delete(place);
    const next = outcome === "failed" ? { ...afterFailure(attempt), failures: attempt } : outcome;
    if (next.restMs) setTimeout(() => places.delete(place), next.restMs).unref();
    else places.delete(place);
    await enqueueSlow(job, [{ ...again, ...next }]);
  }

  const taskList: TaskList = {};
  for (const job of jobs) taskList[job.name] = (_, helpers) => perform(job, helpers.job);
  return { ...optionsFor([]), taskList, forbiddenFlags };
}

export function startSlowRunner(jobs: SlowJob[], onStart: OnStart): Runner {
  const stopping = new AbortController();
  const events = announcing(onStart);
  // A notification does not name its job, so every ordinary job would wake this runner.
  skipListening(events);
  const stopFreeing = repeat(freeDroppedJobs(events));
  const options = slowOptionsFor(jobs, stopping.signal);
  const settings = { ...options, events, concurrency: WORKERS, pollInterval: HOUR_MS };
  const pool = runTaskList(settings, options.taskList, runtime().pool);

  // Idle workers do not each poll. One is woken at a time, and one that finds a job wakes the next.
  const wakeWorker = (): void => void (stopping.signal.aborted || pool.nudge(1));
  const polling = setInterval(wakeWorker, POLL_MS);
  events.on("job:start", wakeWorker);
  return {
    async stop() {
      stopping.abort();
      clearInterval(polling);
      await Promise.all([pool.gracefulShutdown(), stopFreeing()]);
    },
  };
}
