import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { createGzip } from "node:zlib";
import { sql, type SQL } from "drizzle-orm";
import { pack, type Pack } from "tar-stream";
import { readPlacements } from "@/lib/platform/postgres/citus";
import { db, rows, snapshot } from "@/lib/platform/postgres/database";
import { liftTimeouts } from "@/lib/platform/postgres/long-transaction";
import { countMigrations } from "@/lib/platform/postgres/migrate";
import { runtime } from "@/lib/platform/process/runtime";
import { files } from "@/lib/platform/storage/files";
import { namesOf } from "./catalogue";
import { FORMAT, MANIFEST, type BackupTotals } from "./format";

const ROWS_PER_ENTRY = 1000;

const selectFileNames = sql`
  select file as value from uploads union select preview from uploads
  union select file from imports where state not in ('done', 'failed')
  union select file from site_imports where file is not null`;
const selectJobs = sql`
  select json_build_object('identifier', identifier, 'payload', payload, 'run_at', run_at, 'priority', priority,
    'key', key, 'flags', (select json_agg(flag) from jsonb_object_keys(flags) as flag)) as value
  from graphile_worker._private_jobs as jobs
    join graphile_worker._private_tasks as tasks on tasks.id = task_id
  where attempts < max_attempts order by jobs.id`;

/** Writes a snapshot of the database, and then the media files that it refers to. */
export async function writeBackup(to: Writable): Promise<BackupTotals & { missing: string[] }> {
  const archive = pack();
  const [tally] = await Promise.all([
    fill(archive).catch((error: Error) => (archive.destroy(error), Promise.reject(error))),
    pipeline(archive, createGzip(), to),
  ]);
  return tally;
}

async function fill(archive: Pack): Promise<BackupTotals & { missing: string[] }> {
  const manifest = { format: FORMAT, migrations: await countMigrations(), createdAt: new Date() };
  await addJson(archive, MANIFEST, manifest);
  const { count, names } = await withShardsInPlace(() => snapshot(() => addDatabase(archive)));

  const missing: string[] = [];
  for (const name of names) if (!(await addFile(archive, name))) missing.push(name);
  if (names.length > 0 && missing.length === names.length)
    throw new Error("None of the site's media is there. Check DOGEAR_DATA, or the S3 settings.");
  archive.finalize();
  return { rows: count, files: names.length - missing.length, missing };
}

/** A shard that moves to another worker of a Citus cluster is not in that worker's snapshot. */
async function withShardsInPlace<T>(read: () => Promise<T>): Promise<T> {
  if (!runtime().isDistributed) return read();
  const before = await readPlacements(db());
  const result = await read();
  if ((await readPlacements(db())) === before) return result;
  throw new Error("A shard moved during the backup. Try again once `dogear distribute` has ended.");
}

async function addDatabase(archive: Pack): Promise<{ count: number; names: string[] }> {
  await liftTimeouts();
  await rows(sql`set local datestyle = iso`);
  let count = 0;
  for (const table of await namesOf("tables")) {
    const query = sql`select row(stored.*)::text as value from ${sql.raw(table)} as stored`;
    count += await addAll(archive, `rows/${table}`, query);
  }
  await addAll(archive, "jobs", selectJobs);

  const sequences: Record<string, string | undefined> = {};
  for (const name of await namesOf("sequences")) {
    const query = sql`select last_value::text as value from ${sql.raw(name)}`;
    sequences[name] = (await rows<{ value: string }>(query))[0]?.value;
  }
  await addJson(archive, "sequences.json", sequences);
  const names = await rows<{ value: string }>(selectFileNames);
  return { count, names: names.map(({ value }) => value) };
}

/** Adds a query's values to the archive, in batches. Returns how many there were. */
async function addAll(archive: Pack, folder: string, query: SQL): Promise<number> {
  await rows(sql`declare backup no scroll cursor for ${query}`);
  for (let count = 0; ;) {
    const batch = await rows<{ value: unknown }>(sql.raw(`fetch ${ROWS_PER_ENTRY} from backup`));
    if (batch.length === 0) return rows(sql`close backup`).then(() => count);
    const values = batch.map(({ value }) => value);
    await addJson(archive, `${folder}/${count}.json`, values);
    count += batch.length;
  }
}

function addJson(archive: Pack, name: string, value: unknown): Promise<void> {
  return new Promise((resolve, reject) => {
    const done = (error?: Error | null): void => (error ? reject(error) : resolve());
    archive.entry({ name }, JSON.stringify(value), done).on("error", reject);
  });
}

/** Returns false if the media store does not have the file. */
async function addFile(archive: Pack, name: string): Promise<boolean> {
  const { status, headers, body } = await files().get(name, null);
  if (status === 404) return false;
  const size = Number(headers.get("content-length"));
  const entry = archive.entry({ name: `media/${name}`, size });
  await pipeline(Readable.fromWeb(body as ReadableStream), entry);
  return true;
}
