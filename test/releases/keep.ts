// Stores this release's fixtures: `npx tsx test/releases/keep.ts`, once, when a version is released.
import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { writeBackup } from "@/lib/backup/write-backup";
import { readConfig } from "@/lib/platform/config";
import { packageRoot } from "@/lib/platform/package-root";
import packageJson from "@/package.json";
import { withSite } from "@/server/site";
import { anonymous } from "../api";
import { newDevice } from "../device";
import { readEverything, writeEverything } from "../everything";
import { createStores } from "../stores";

const folder = join(packageRoot, "test/releases", packageJson.version);
mkdirSync(folder);

const { settings, remove } = await createStores(undefined, { redis: false });
await withSite(readConfig(settings), async () => {
  await writeEverything();
  const credentials = { handle: "kept", password: "a password from long ago" };
  await newDevice().send("POST", "/auth/sign-up", credentials);
  const answers = { credentials, seen: await readEverything() };
  writeFileSync(join(folder, "answers.json.gz"), gzipSync(JSON.stringify(answers)));
  writeFileSync(join(folder, "openapi.json"), JSON.stringify(await anonymous.get("/openapi.json")));
  await writeBackup(createWriteStream(join(folder, "site.tar.gz")));
}).finally(remove);
