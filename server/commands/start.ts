import { availableParallelism } from "node:os";
import { offerAdminLink } from "@/lib/accounts/admin-link";
import { saveViews } from "@/lib/content/counters/views";
import { fillDemo } from "@/lib/lab/demo/fill-demo";
import { readConfig } from "@/lib/platform/config/config";
import { attachWorker } from "@/lib/platform/ids/new-id";
import { repeat } from "@/lib/platform/jobs/repeat";
import { runDueJobs } from "@/lib/platform/jobs/worker";
import { captureStrayErrors, log } from "@/lib/platform/process/log";
import { runtime } from "@/lib/platform/process/runtime";
import { createWebServer, type WebServer } from "../http/serve";
import { ownHealth } from "../http/serve-metrics";
import { jobs, startRunners } from "../jobs";
import { jointHealth } from "../processes/joint-health";
import { sharePort, type SharedPort } from "../processes/shared-port";
import { supervise } from "../processes/supervise";
import { joinSupervisor, report } from "../processes/supervised";
import { describeSettings, runUntilStopped } from "../service";
import { withSite, type OpenSite } from "../site";
import { numberFlag, parseFlag } from "./flags";
import { progressBar } from "./progress-bar";

export interface StartOptions {
  demo?: boolean;
  fresh?: boolean;
  dev?: boolean;
  worker: boolean;
  processes: string;
  /** It is one of a supervisor's processes. */
  supervised?: boolean;
}

const MAX_PROCESSES = 256;
/** This many processes and their supervisor fit in the 100 connections that Postgres allows by default. */
const MAX_AUTO_PROCESSES = 6;
const processCountFlag = numberFlag(1, MAX_PROCESSES, { whole: true, or: "auto" });

export async function start(options: StartOptions): Promise<void> {
  const { demo, fresh, dev, processes, supervised } = options;
  const config = readConfig();
  if (fresh && config.databaseUrl) {
    throw new Error("--fresh only empties the embedded database, and DATABASE_URL is set.");
  }
  const count =
    processes === "auto"
      ? Math.min(availableParallelism(), MAX_AUTO_PROCESSES)
      : parseFlag("--processes", processCountFlag, processes);
  if (dev && count > 1) throw new Error("--dev works with one process only.");

  const web = createWebServer(config);
  if (supervised)
    return withSite(config, (site) => serveSupervised(site, web, options), { isService: true });

  // The port is taken first, so that a busy one is reported before any slow work.
  const port = count > 1 ? await sharePort(config, web.receive()) : await web.listen();
  async function lead(site: OpenSite): Promise<void> {
    describeSettings();
    if (demo) await makeDemo();
    await (port ? serveFromSeveral(site, port, count, options) : serveAlone(site, web, options));
  }
  await withSite(config, lead, { fresh, isService: true });
}

async function whileServing(
  web: WebServer,
  { dev = false, worker }: StartOptions,
  run: () => Promise<void>,
): Promise<void> {
  // Each process counts views in its own memory, so a process without a worker must still save them.
  const stopJobs = worker ? await startRunners() : repeat(saveViews);
  try {
    await web.open({ dev });
    if (!dev) captureStrayErrors();
    await run();
  } finally {
    await web.close();
    await stopJobs();
  }
}

function serveAlone(site: OpenSite, web: WebServer, options: StartOptions): Promise<void> {
  return whileServing(web, options, async () =>
    runUntilStopped(site, { announce: await announcer(), health: ownHealth }),
  );
}

function serveSupervised(site: OpenSite, web: WebServer, options: StartOptions): Promise<void> {
  joinSupervisor(web.receive());
  return whileServing(web, options, async () => {
    await runUntilStopped(site, { announce: () => report({ is: "serving" }) });
    report({ is: "leaving" });
  });
}

async function serveFromSeveral(
  site: OpenSite,
  port: SharedPort,
  count: number,
  { worker }: StartOptions,
): Promise<void> {
  console.log(`Serving:  ${count} processes`);
  if (!runtime().redis)
    log.warn(
      "Without Redis, each process has its own rate limits, and tells only its own open pages of a change.",
    );
  const args = ["start", "--supervised", ...(worker ? [] : ["--no-worker"])];
  const processes = await supervise({ count, args, port });
  try {
    const onStop = (): void => void processes.stop();
    await runUntilStopped(site, {
      announce: await announcer(),
      health: () => jointHealth(processes),
      onStop,
    });
  } finally {
    port.close();
    await processes.stop();
  }
}

async function announcer(): Promise<() => void> {
  const link = await offerAdminLink();
  return () => {
    if (link) console.log(`\nThis site has no admin. This link makes one, once:\n${link}`);
    console.log(`\nDogear is ready at ${runtime().config.url}`);
  };
}

async function makeDemo(): Promise<void> {
  const bar = progressBar("Generating the demo");
  const isDemo = await fillDemo(bar.report).finally(bar.stop);
  if (!isDemo) return console.log("Demo:     none, because the database is not empty");
  // Run the jobs now, so that the first visitor finds the demo complete. Only the search index fills later.
  const urgent = jobs.filter((job) => !job.isBacklog);
  await runDueJobs(urgent, attachWorker);
}
