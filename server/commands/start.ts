import { offerAdminLink } from "@/lib/accounts/admin-link";
import { fillDemo } from "@/lib/demo/fill-demo";
import { attachWorker } from "@/lib/ids/new-id";
import { readConfig, type Config } from "@/lib/platform/config";
import { runtime } from "@/lib/platform/runtime";
import { runDueJobs, startWorker } from "@/lib/platform/worker";
import { bindWebServer, type WebServer } from "../http/serve";
import { jobs } from "../jobs";
import { openSite, type Site } from "../site";
import { progressBar } from "./progress-bar";

export interface StartOptions {
  demo?: boolean;
  fresh?: boolean;
  dev?: boolean;
}

const STOP_TIMEOUT_MS = 15_000;

export async function start({ demo, fresh, dev = false }: StartOptions): Promise<void> {
  const config = readConfig();
  if (fresh && config.databaseUrl) {
    throw new Error("--fresh only empties the embedded database, and DATABASE_URL is set.");
  }

  const web = await bindWebServer(config);
  const site = await openSite(config, { fresh });
  try {
    console.log(`Database: ${describeDatabase(config)}`);
    console.log(`Cache:    ${describeCache(config)}`);
    if (demo) {
      const bar = progressBar("Generating the demo");
      const isDemo = await fillDemo(bar.report).finally(bar.stop);
      if (!isDemo) console.log("Demo:     none, because the database is not empty");
      else await countAndRank();
    }
    await serveUntilStopped(web, site, dev);
  } finally {
    await site.close();
  }
}

/** So that the first visitor finds the demo whole. Only its search index fills while it is served. */
function countAndRank(): Promise<void> {
  const urgent = jobs.filter((job) => !job.isBacklog);
  return runDueJobs(urgent, attachWorker);
}

async function serveUntilStopped(web: WebServer, site: Site, dev: boolean): Promise<void> {
  const worker = await startWorker(jobs, attachWorker);
  try {
    await web.open({ dev });
    const stopped = signalled();

    const adminLink = await offerAdminLink();
    if (adminLink)
      console.log(`\nThis site has no admin. This link makes one, once:\n${adminLink}`);
    console.log(`\nDogear is ready at ${runtime().config.url}`);

    const lost = site.lost.then(() => Promise.reject(new Error("The embedded database stopped.")));
    await Promise.race([stopped, lost]);
  } finally {
    setTimeout(() => process.exit(1), STOP_TIMEOUT_MS).unref();
    await web.close();
    await worker.stop();
  }
}

/** The handlers stay: npm passes on the Ctrl+C that the terminal has already delivered. */
function signalled(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

function describeDatabase({ databaseUrl, dataDir }: Config): string {
  return databaseUrl ? `Postgres${whereIs(databaseUrl)}` : `embedded PGlite, in ${dataDir}`;
}

function describeCache({ redisUrl }: Config): string {
  const { redis } = runtime();
  if (!redis) return "none (every page is read from the database)";
  const name = redisUrl ? `Redis${whereIs(redisUrl)}` : "a private Redis";
  return redis.status === "ready" ? name : `${name}, which does not answer yet`;
}

/** Without the password. */
function whereIs(address: string): string {
  if (!URL.canParse(address)) return "";
  const { host, pathname } = new URL(address);
  return ` at ${host}${pathname}`;
}
