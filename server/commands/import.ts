import { handleSchema } from "@/lib/accounts/account";
import { slugSchema } from "@/lib/content/forums/forum";
import { readConfig } from "@/lib/platform/config/config";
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
import { isWorthPacking, packIndexes } from "@/lib/transfer/import/pack-indexes";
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

  const result = await withSite(config, async () => {
    const bar = progressBar(flags.dryRun ? "Checking" : "Importing");
    const running = { ...options, report: bar.report };
    const imported = await (
      forum ? importForum(forum, running) : importPath(path, running)
    ).finally(bar.stop);
    if (flags.dryRun) return imported;
    // Run the jobs that count and rank the imported posts, which would otherwise wait for a server to start.
    await runDueJobs(jobs, attachWorker);
    if (await isWorthPacking(imported.posts + imported.comments)) await packIndexes();
    return imported;
  });
  console.log(
    flags.json ? JSON.stringify(result) : summarise(result, flags.dryRun ? "Would add" : "Added"),
  );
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
