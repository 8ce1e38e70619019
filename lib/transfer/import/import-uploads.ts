import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { imports } from "@/db/schema/imports";
import { memberColumns } from "@/lib/accounts/find-account";
import { refuseUnlessActive } from "@/lib/accounts/viewer";
import type { Config } from "@/lib/platform/config/config";
import { found, isRefusal } from "@/lib/platform/errors";
import { runTask } from "@/lib/platform/helpers/run-task";
import type { Task } from "@/lib/platform/helpers/task";
import type { SlowJob } from "@/lib/platform/jobs/slow-job";
import { db } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { files } from "@/lib/platform/storage/files";
import type { ImportResult } from "@/lib/transfer/records/result";
import type { Progress } from "./import-records";
import { finalProblem, refuseIfCutOffTooOften, withArchive, withProgress } from "./in-a-job";
import { IMPORT_UPLOAD, LONG_LANE } from "./uploads";

type Row = typeof imports.$inferSelect;

/**
 * An import that is cut off runs again, and adds the rest. One that outlasts the `archives` helper's few
 * minutes goes on in another lane and helper, where it holds up only other long imports.
 */
export const importUpload: SlowJob = {
  ...IMPORT_UPLOAD,
  atOnce: 1,
  async run(file, { lane, attempt, stopping }) {
    const [row] = await db().select().from(imports).where(eq(imports.file, file));
    if (!row) return "done";
    const isLong = lane === LONG_LANE;
    const task: typeof importTask = isLong ? { ...importTask, helper: "longArchives" } : importTask;

    try {
      refuseIfCutOffTooOften(attempt);
      const order = { row, config: runtime().config };
      const result = await runTask(task, order, { owner: row.accountId, signal: stopping });
      await noteOn(row, { state: "done", result, file: null });
    } catch (err) {
      if (stopping.aborted) return { lane };
      if (!isLong && isRefusal(err) && err.detail === "too_slow") return { lane: LONG_LANE };
      const problem = finalProblem(err, attempt);
      if (!problem) return "failed";
      await noteOn(row, { state: "failed", problem, file: null });
    }
    await files().remove(file);
    return "done";
  },
};

/** The helper process opens the site by `config`, and notes its progress in the row itself. */
export const importTask: Task<{ row: Row; config: Config }, ImportResult> = {
  name: "import",
  helper: "archives",
  usesTempFiles: true,
  run: ({ row }, signal) =>
    withProgress(
      (progress) => noteOn(row, progress),
      signal,
      (report) => runImport(row, report),
    ),
};

async function noteOn({ file }: Row, fields: object): Promise<void> {
  await db()
    .update(imports)
    .set(fields)
    .where(eq(imports.file, file ?? ""));
}

async function runImport(row: Row, report: (progress: Progress) => void): Promise<ImportResult> {
  const [account] = await db()
    .select(memberColumns)
    .from(accounts)
    .where(eq(accounts.id, row.accountId));
  const uploader = found(account, "account");
  refuseUnlessActive(uploader);

  return withArchive(row, async (path) => {
    // Loaded on first use, since the readers' parsers would slow every start.
    const { importPath } = await import("./import-path");
    return importPath(path, { uploader, timezone: row.timezone ?? undefined, report });
  });
}
