import { slugSchema } from "@/lib/forums/forum";
import { attachWorker } from "@/lib/ids/new-id";
import { importPath } from "@/lib/import/import-path";
import { readConfig } from "@/lib/platform/config";
import { runDueJobs } from "@/lib/platform/worker";
import type { ImportResult } from "@/lib/records/result";
import { jobs } from "../jobs";
import { withSite } from "../site";
import { parseFlag } from "./flags";
import { progressBar } from "./progress-bar";

export interface ImportOptions {
  forum?: string;
  json?: boolean;
}

export async function runImport(path: string, options: ImportOptions): Promise<void> {
  const forum = parseFlag("--forum", slugSchema.optional(), options.forum);

  const result = await withSite(readConfig(), async () => {
    const bar = progressBar("Importing");
    const imported = await importPath(path, { forum, report: bar.report }).finally(bar.stop);
    // Counts and ranks it, which would otherwise wait for a server.
    await runDueJobs(jobs, attachWorker);
    return imported;
  });
  console.log(options.json ? JSON.stringify(result) : summarise(result));
}

function summarise({ format, skipped, unchanged, ...added }: ImportResult): string {
  const counts = Object.entries(added).filter(([, count]) => count > 0);
  const list = counts.map(([name, count]) => `${name} ${count}`).join(", ") || "nothing";
  return `Format: ${format}. Added: ${list}. Already there: ${unchanged}. Skipped: ${skipped}.`;
}
