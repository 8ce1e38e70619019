import { handleSchema } from "@/lib/accounts/account";
import { slugSchema } from "@/lib/content/forums/forum";
import { readConfig } from "@/lib/platform/config/config";
import { messageOf, rootCause } from "@/lib/platform/errors";
import { attachWorker } from "@/lib/platform/ids/new-id";
import { runDueJobs } from "@/lib/platform/jobs/worker";
import {
  DEFAULT_KEY_USER,
  forumAddressSchema,
  keyPartSchema,
} from "@/lib/transfer/import/discourse/forum-address";
import type { Forum } from "@/lib/transfer/import/discourse/live/client";
import { importForum } from "@/lib/transfer/import/discourse/live/import-forum";
import { timezoneSchema } from "@/lib/transfer/import/format";
import { importPath } from "@/lib/transfer/import/import-path";
import {
  dropUnfinishedIndexes,
  isWorthPacking,
  packIndexes,
} from "@/lib/transfer/import/pack-indexes";
import { SKIP_REASONS, WARNINGS, type ImportResult } from "@/lib/transfer/records/result";
import { jobs } from "../jobs";
import { withSite } from "../site";
import { parseFlag } from "./flags";
import { progressBar } from "./progress-bar";

export interface ImportFlags {
  as?: string;
  forum?: string;
  timezone?: string;
  dryRun?: boolean;
  json?: boolean;
}

export async function runImport(path: string, flags: ImportFlags): Promise<void> {
  const options = {
    as: parseFlag("--as", handleSchema.optional(), flags.as),
    forum: parseFlag("--forum", slugSchema.optional(), flags.forum),
    timezone: parseFlag("--timezone", timezoneSchema.optional(), flags.timezone),
    isDryRun: flags.dryRun,
  };
  const config = readConfig();
  const forum = /^https?:\/\//i.test(path) ? forumAt(path, config.importOrigins) : undefined;

  await withSite(config, async () => {
    const bar = progressBar(flags.dryRun ? "Checking" : "Importing");
    const running = { ...options, report: bar.report };
    const imported = await (
      forum ? importForum(forum, running) : importPath(path, running)
    ).finally(bar.stop);
    // Run the jobs that count and rank the imported posts, which would otherwise wait for a server to start.
    if (!flags.dryRun) await runDueJobs(jobs, attachWorker);
    const verb = flags.dryRun ? "Would add" : "Added";
    console.log(flags.json ? JSON.stringify(imported) : summarise(imported, verb));
    if (!flags.dryRun) await packAfter(imported);
  });
}

/** This only saves disk, so the import has succeeded whatever happens here. */
async function packAfter({ posts, comments }: ImportResult): Promise<void> {
  try {
    await dropUnfinishedIndexes();
    if (!(await isWorthPacking(posts + comments))) return;
    console.error("Packing the indexes. This waits for any backup or export that is under way.");
    await packIndexes();
  } catch (error) {
    console.error(
      `Warning: the import is complete, but the indexes were not packed: ${messageOf(rootCause(error))}. ` +
        "Run the import again to drop any unfinished copy of an index.",
    );
  }
}

/** The operator has typed this address, so it may be a private one. */
function forumAt(written: string, trusted: string[]): Forum {
  const address = parseFlag("The forum's address", forumAddressSchema, written);
  const [key, username = DEFAULT_KEY_USER] = ["DISCOURSE_API_KEY", "DISCOURSE_API_USERNAME"].map(
    (name) => parseFlag(name, keyPartSchema.optional(), process.env[name] || undefined),
  );
  return {
    address,
    key: key ? { key, username } : undefined,
    trusted: [new URL(address).origin, ...trusted],
  };
}

function summarise(
  {
    format,
    corrected,
    updated,
    removed,
    readersOfForums = {},
    skipped,
    unchanged,
    reasons,
    warnings,
    problems = [],
    ...added
  }: ImportResult,
  verb: string,
): string {
  const counts = Object.entries(added).filter(([, count]) => count > 0);
  const list = counts.map(([name, count]) => `${name} ${count}`).join(", ") || "nothing";
  const explain = (label: string, words: Record<string, string>, some = {}): string[] =>
    Object.entries<number>(some).map(([name, count]) => `${label}: ${count} ${words[name]}.`);
  return [
    `Format: ${format}. ${verb}: ${list}. Already there: ${unchanged}. Skipped: ${skipped}.`,
    ...Object.entries(readersOfForums).map(
      ([slug, groups]) => `Forum: ${slug}, read by ${groups.join(", ")}.`,
    ),
    ...(corrected ? [`Posts with a corrected text: ${corrected}.`] : []),
    ...(updated ? [`Posts that were here, and gained likes or other changes: ${updated}.`] : []),
    ...(removed ? [`Posts taken down, since the forum no longer shows them: ${removed}.`] : []),
    ...explain("Skipped", SKIP_REASONS, reasons),
    ...explain("Warning", WARNINGS, warnings),
    ...problems.map((problem) => `Warning: skipped ${problem}`),
  ].join("\n");
}
