import { eq } from "drizzle-orm";
import { siteImports } from "@/db/schema/imports";
import type { Config } from "@/lib/platform/config/config";
import { isRefusal } from "@/lib/platform/errors";
import { runTask } from "@/lib/platform/helpers/run-task";
import type { Task } from "@/lib/platform/helpers/task";
import type { SlowJob } from "@/lib/platform/jobs/slow-job";
import { db } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { files } from "@/lib/platform/storage/files";
import type { ImportResult } from "@/lib/transfer/records/result";
import type { Running } from "../import-records";
import {
  finalProblem,
  refuseIfCutOffTooOften,
  withArchive,
  withProgress,
  type Noted,
} from "../in-a-job";
import { IMPORT_SITE, type Row } from "./site-import";

const ENDED = { file: null, key: null };

export const importSite: SlowJob = {
  ...IMPORT_SITE,
  atOnce: 1,
  async run(id, { attempt, stopping }) {
    const find = async (): Promise<Row | undefined> =>
      (await db().select().from(siteImports).where(eq(siteImports.id, id)))[0];
    const row = await find();
    if (!row) return "done";
    try {
      refuseIfCutOffTooOften(attempt);
      const order = { row, config: runtime().config };
      const result = await runTask(siteImportTask, order, {
        owner: IMPORT_SITE.name,
        signal: stopping,
      });
      await noteOn(
        row,
        row.isPreview ? { state: "previewed", result } : { state: "done", result, ...ENDED },
      );
      if (row.isPreview) return "done";
    } catch (err) {
      const now = await find();
      if (!now) return "done";
      // A download that outlasts its helper goes on from where it was.
      const isLongDownload =
        now.state === "fetching" && isRefusal(err) && err.detail === "too_slow";
      if (stopping.aborted || isLongDownload) return {};
      const problem = finalProblem(err, attempt);
      if (!problem) return "failed";
      await noteOn(row, { state: "failed", problem, ...ENDED });
    }
    if (row.file) await files().remove(row.file);
    return "done";
  },
};

/** Gives false if the import has been discarded. */
async function noteOn({ id }: Row, fields: Partial<Row>): Promise<boolean> {
  return (
    (await db().update(siteImports).set(fields).where(eq(siteImports.id, id)).returning()).length >
    0
  );
}

/** The helper process opens the site by `config`, and notes its progress in the row itself. */
export const siteImportTask: Task<{ row: Row; config: Config }, ImportResult> = {
  name: "import_site",
  helper: "longArchives",
  usesTempFiles: true,
  run({ row }, signal) {
    const discarded = new AbortController();
    const note = async (progress: Noted): Promise<unknown> =>
      (await noteOn(row, progress)) || discarded.abort();
    const stop = AbortSignal.any([discarded.signal, ...(signal ? [signal] : [])]);
    return withProgress(note, stop, (report) => runImport(row, report));
  },
};

// The readers are loaded on first use, since their parsers would slow every start.
async function runImport(row: Row, report: Running["report"]): Promise<ImportResult> {
  const options = {
    forum: row.forum ?? undefined,
    isDryRun: row.isPreview,
    isUpload: true,
    report,
  };
  if (!row.isLive)
    return withArchive(row, async (path) =>
      (await import("../import-path")).importPath(path, options),
    );
  const { importForum } = await import("../discourse/live/import-forum");
  return importForum(
    { address: row.name, key: row.key ?? undefined, trusted: runtime().config.importOrigins },
    options,
  );
}
