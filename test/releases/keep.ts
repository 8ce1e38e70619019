// Stores this release's fixtures: `npx tsx test/releases/keep.ts [FOLDER]`, once, when a version is released.
import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { readConfig } from "@/lib/platform/config/config";
import { rows } from "@/lib/platform/postgres/database";
import { packageRoot } from "@/lib/platform/process/package-root";
import { namesOf } from "@/lib/transfer/backup/catalogue";
import { writeBackup } from "@/lib/transfer/backup/write-backup";
import { exportSite } from "@/lib/transfer/export/export-site";
import packageJson from "@/package.json";
import { withSite } from "@/server/site";
import { anonymous } from "../api";
import { crawl, writeEverything } from "../everything";
import { startOutside } from "../outside";
import { runLocalJobs } from "../site";
import { createStores } from "../stores";
import { leaveWorkWaiting, writeOwnState } from "./lived-in";

const folder = join(packageRoot, "test/releases", process.argv[2] ?? packageJson.version);
mkdirSync(folder);

const outside = await startOutside();
const { settings, remove } = await createStores(undefined, { redis: false });
// With no follower allowed for pushing, the site also has profiles that are pulled.
const config = readConfig({ ...settings, ...outside.settings, DOGEAR_PUSH_LIMIT: "0" });
await withSite(config, keep).finally(() => Promise.all([remove(), outside.stop()]));

async function keep(): Promise<void> {
  await writeEverything();
  const { secrets, paths } = await writeOwnState(outside.inboxes);
  await leaveWorkWaiting();
  await refuseEmptyTables();
  await writeBackup(createWriteStream(join(folder, "site.tar.gz")));

  await runLocalJobs();
  await runLocalJobs();
  const answers = { ...secrets, seen: await crawl(paths) };
  writeFileSync(join(folder, "answers.json.gz"), gzipSync(JSON.stringify(answers)));
  writeFileSync(join(folder, "records.jsonl.gz"), gzipSync(await text(exportSite())));
  writeFileSync(join(folder, "openapi.json"), JSON.stringify(await anonymous.get("/openapi.json")));
}

async function refuseEmptyTables(): Promise<void> {
  const empty: string[] = [];
  for (const table of await namesOf("tables")) {
    // Only a site on Citus writes to this one.
    if (table === "list_commits") continue;
    if ((await rows(sql`select from ${sql.raw(table)} limit 1`)).length === 0) empty.push(table);
  }
  if (empty.length > 0) throw new Error(`Write something to these tables: ${empty.join(", ")}`);
}
