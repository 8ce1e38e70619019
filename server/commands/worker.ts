import { readConfig } from "@/lib/platform/config/config";
import { captureStrayErrors, log } from "@/lib/platform/process/log";
import { runtime } from "@/lib/platform/process/runtime";
import { ownHealth } from "../http/serve-metrics";
import { startRunners } from "../jobs";
import { describeSettings, runUntilStopped } from "../service";
import { withSite, type OpenSite } from "../site";

export const runWorker = (): Promise<void> => withSite(readConfig(), work, { isService: true });

async function work(site: OpenSite): Promise<void> {
  describeSettings();
  if (!runtime().redis) log.warn("Without Redis, open pages are not told of this worker's jobs.");
  const stopRunners = await startRunners();
  captureStrayErrors();
  const announce = (): void => console.log("\nThe worker is ready.");
  await runUntilStopped(site, { announce, health: ownHealth }).finally(stopRunners);
}
