// A site inside the test's own process, with a database of its own.
import { afterAll, beforeAll, inject, onTestFinished, vi } from "vitest";
import { directories } from "@/lib/lists/directory";
import { keysOfSlices } from "@/lib/lists/merged-ranks";
import { fillsSettled } from "@/lib/lists/slice-cache";
import { tuning, type Tuning } from "@/lib/lists/tuning";
import { readConfig, type Config } from "@/lib/platform/config/config";
import { attachWorker } from "@/lib/platform/ids/new-id";
import { runDueJobs } from "@/lib/platform/jobs/worker";
import { runtime } from "@/lib/platform/process/runtime";
import { checkSite } from "@/server/check-site";
import { jobs } from "@/server/jobs";
import { openSite, type OpenSite } from "@/server/site";
import { distributeSite, siteOn } from "./citus/cluster";
import type { Settings } from "./dogear";
import { dropDatabase } from "./postgres";
import { hasRedis } from "./programs";
import { runSlowJobs } from "./slow-jobs";
import { createStores, type Stores } from "./stores";

interface SiteOptions extends Partial<Tuning> {
  redis?: boolean;
  embedded?: boolean;
  /** Asked for as the site opens. */
  settings?: () => Settings;
}

/** Opens a site for the tests of this file or `describe`. Gives its stores, once they are there. */
export function setUpSite({
  redis = hasRedis,
  embedded,
  settings,
  ...lists
}: SiteOptions = {}): () => Stores {
  let stores: Stores;
  let site: OpenSite;
  const workerUrls = (): string[] => (embedded ? [] : inject("workerUrls"));
  beforeAll(async () => {
    stores = await createStores(embedded ? undefined : inject("postgresUrl"), { redis });
    if (workerUrls().length > 0) await distributeSite(stores.settings, workerUrls());
    site = await openSite(readConfig({ ...stores.settings, ...settings?.() }));
    Object.assign(tuning(), lists);
  });
  afterAll(async () => {
    await site.close();
    await stores.remove();
    // Otherwise autovacuum would keep visiting it for the rest of the run.
    if (stores.settings.DATABASE_URL) await dropDatabase(stores.settings.DATABASE_URL);
    for (const url of workerUrls()) await dropDatabase(siteOn(url, stores.settings));
  });
  return () => stores;
}

/** Changes settings until the test ends, or the function that it gives is called. Limits start afresh. */
export function configure(changes: Partial<Config>): () => void {
  function use(config: Config): void {
    runtime().config = config;
    runtime().configMemory.clear();
  }
  const before = runtime().config;
  use({ ...before, ...changes });
  onTestFinished(() => use(before));
  return () => use(before);
}

export async function runJobs(): Promise<void> {
  await runSlowJobs();
  await runLocalJobs();
}

/** Leaves out the jobs that call other hosts or import an archive. */
export function runLocalJobs(): Promise<void> {
  return runDueJobs(jobs, attachWorker);
}

/** Until the test ends. A test that counts queries then does not meet a process's own refreshing. */
export function stopRememberedFromExpiring(): void {
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
}

/** As a restarted process would. */
export function forgetDirectories(): void {
  directories.reset();
  keysOfSlices.reset();
}

export async function flushRedis(): Promise<void> {
  await fillsSettled();
  await runtime().redis?.client.flushall();
}

export async function findFaults({ repair = false, skipped = new Set<string>() } = {}): Promise<
  string[]
> {
  const descriptions: string[] = [];
  for await (const fault of checkSite(skipped)) {
    descriptions.push(fault.description);
    if (repair) await fault.repair();
  }
  return descriptions;
}
