import { resumeRendering } from "@/lib/discovery/render-anew";
import { routeLookups } from "@/lib/lists/lookups";
import { transaction } from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";
import { setting } from "@/lib/platform/postgres/settings";
import { log } from "@/lib/platform/process/log";
import { runtime } from "@/lib/platform/process/runtime";

/** A migration sets this when it adds lists to a site that has content, because SQL alone cannot fill them. */
const repairDue = setting<object>("repair-due");

export async function finishUpgrade(): Promise<void> {
  // A migration may have added a lookup.
  if (runtime().isDistributed) await transaction(() => lockWork("migrate").then(routeLookups));
  await resumeRendering();
  if (!(await repairDue.read())) return;
  log.info("Filling the lists that this release adds. On a large site this takes a while, once.");
  const { checkIndexes } = await import("./check-site");
  for await (const fault of checkIndexes()) await fault.repair();
  await repairDue.take();
}
