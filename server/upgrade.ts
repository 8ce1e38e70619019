import { resumeRendering } from "@/lib/discovery/render-anew";
import { setting } from "@/lib/platform/postgres/settings";
import { log } from "@/lib/platform/process/log";

/** A migration sets this when it adds lists to a site that has content, because SQL alone cannot fill them. */
const repairDue = setting<object>("repair-due");

export async function finishUpgrade(): Promise<void> {
  await resumeRendering();
  if (!(await repairDue.read())) return;
  log.info("Filling the lists that this release adds. On a large site this takes a while, once.");
  const { checkIndexes } = await import("./check-site");
  for await (const fault of checkIndexes()) await fault.repair();
  await repairDue.take();
}
