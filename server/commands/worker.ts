import { attachWorker } from "@/lib/ids/new-id";
import { readConfig } from "@/lib/platform/config";
import { captureStrayErrors, log } from "@/lib/platform/log";
import { runtime } from "@/lib/platform/runtime";
import { startWorker } from "@/lib/platform/worker";
import { jobs } from "../jobs";
import { describeSettings, runUntilStopped } from "../service";
import { withSite, type OpenSite } from "../site";

export const runWorker = (): Promise<void> => withSite(readConfig(), work, { isService: true });

async function work(site: OpenSite): Promise<void> {
  describeSettings();
  if (!runtime().redis) log.warn("Without Redis, open pages are not told of this worker's jobs.");
  const worker = await startWorker(jobs, attachWorker);
  captureStrayErrors();
  await runUntilStopped(site, "\nThe worker is ready.").finally(worker.stop);
}
