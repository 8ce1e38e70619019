import { createReadStream, createWriteStream, openAsBlob } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { sql } from "drizzle-orm";
import { extract, type Extract } from "tar-stream";
import { codeOf } from "@/lib/platform/errors";
import { endAllLeases } from "@/lib/platform/ids/lease";
import { migrateJobTables } from "@/lib/platform/jobs/worker";
import { rows, transaction } from "@/lib/platform/postgres/database";
import { liftTimeouts } from "@/lib/platform/postgres/long-transaction";
import { migrate, readMigrations } from "@/lib/platform/postgres/migrate";
import { withTempFolder } from "@/lib/platform/process/temp-folder";
import { files } from "@/lib/platform/storage/files";
import { namesOf, suspendForeignKeys } from "./catalogue";
import { FILE_NAME, FORMAT, MANIFEST } from "./format";
import {
  jobsSchema,
  manifestSchema,
  rowsSchema,
  sequencesSchema,
  type BackupTotals,
} from "./format";

type Entry = Extract extends AsyncIterable<infer Each> ? Each : never;

/** Restores into a database without tables, all or nothing. Only the backup's own migrations are applied. */
export async function restoreBackup(path: string): Promise<BackupTotals> {
  if ((await namesOf("tables")).length > 0)
    throw new Error("This database has tables already. Restore into a new, empty one.");

  const entries = readEntries(path);
  const migrations = await readManifest(entries, path);
  await migrateJobTables();
  return transaction(async () => {
    await liftTimeouts();
    await migrate(migrations);
    const addForeignKeys = await suspendForeignKeys();
    const names = [...(await namesOf("tables")), ...(await namesOf("sequences"))];
    const tally = { rows: 0, files: 0 };
    for await (const entry of entries) await restoreEntry(entry, names, tally);
    await addForeignKeys();
    await endAllLeases();
    return tally;
  }).catch(explainDamage(path));
}

/** Yields the archive's entries, and finishes only after gzip's checksum has been verified. */
async function* readEntries(path: string): AsyncGenerator<Entry> {
  const archive = extract();
  const reading = pipeline(createReadStream(path), createGunzip(), archive);
  reading.catch(() => undefined);
  yield* archive;
  await reading;
}

const explainDamage =
  (path: string) =>
  (error: unknown): never => {
    const isDamage = codeOf(error)?.startsWith("Z_") || error instanceof SyntaxError;
    throw isDamage ? new Error(`${path} is damaged or cut short. Nothing was restored.`) : error;
  };

/** Checks the manifest, and returns the migrations that had been applied when the backup was made. */
async function readManifest(
  entries: AsyncGenerator<Entry>,
  path: string,
): Promise<ReturnType<typeof readMigrations>> {
  const first = await entries.next().catch(() => undefined);
  if (first?.done !== false || first.value.header.name !== MANIFEST)
    throw new Error(`${path} was not written by \`dogear backup\`.`);
  const manifest = manifestSchema.parse(await json(first.value).catch(explainDamage(path)));
  const known = readMigrations();
  if (manifest.format > FORMAT || manifest.migrations > known.length)
    throw new Error("This backup was written by a newer Dogear. Upgrade Dogear to restore it.");
  return known.slice(0, manifest.migrations);
}

async function restoreEntry(entry: Entry, names: string[], tally: BackupTotals): Promise<void> {
  const [kind, name = ""] = entry.header.name.split("/");
  if (kind === "rows" && names.includes(name)) {
    const texts = rowsSchema.parse(await json(entry));
    await insertRows(name, texts);
    tally.rows += texts.length;
  } else if (kind === "jobs") {
    await queueJobs(JSON.stringify(jobsSchema.parse(await json(entry))));
  } else if (kind === "sequences.json") {
    for (const [sequence, value] of Object.entries(sequencesSchema.parse(await json(entry))))
      if (names.includes(sequence)) await rows(sql`select setval(${sequence}, ${value})`);
  } else if (kind === "media" && FILE_NAME.test(name)) {
    await storeFile(name, entry);
    tally.files++;
  } else throw new Error(`The backup holds ${entry.header.name}, which has no place here.`);
}

async function insertRows(name: string, texts: string[]): Promise<void> {
  const table = sql.raw(name);
  // Keep the settings that the migrations have just made, such as the epoch: they describe this database.
  await rows(sql`
    insert into ${table} overriding system value
    select * from unnest(${sql.param(texts)}::${table}[])
    ${name === "settings" ? sql`on conflict do nothing` : sql``}`);
}

async function queueJobs(jobs: string): Promise<void> {
  await rows(sql`
    select graphile_worker.add_job(identifier, payload, run_at := run_at, priority := priority, job_key := key, flags := flags)
    from json_to_recordset(${jobs}::json)
      as jobs (identifier text, payload json, run_at timestamptz, priority int, key text, flags text[])`);
}

async function storeFile(name: string, content: Entry): Promise<void> {
  await withTempFolder(async (folder) => {
    await pipeline(content, createWriteStream(join(folder, name)));
    await files().put(name, await openAsBlob(join(folder, name)));
  });
}
