import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/lib/platform/process/package-root";
import { environmentWith } from "@/test/dogear";
import { freePort } from "@/test/servers";
import type { Bench } from "../suite";
import { startProbed, type Subject } from "./server";

const SOURCE = join(import.meta.dirname, "bare/app");
const NEXT = join(packageRoot, "node_modules/next/dist/bin/next");
const CONFIG = { typescript: { ignoreBuildErrors: true }, turbopack: { root: packageRoot } };
const QUIET = { NEXT_TELEMETRY_DISABLED: "1" };

/** Serves the app in `bare/` with `next start`. */
export async function startBare(defer: Bench["defer"]): Promise<Subject> {
  const port = await freePort();
  const args = [NEXT, "start", buildIfChanged(), "--hostname", "127.0.0.1", "--port", `${port}`];
  return {
    name: "A bare Next.js page",
    urlOf: (page) => `http://127.0.0.1:${port}/?page=${page}`,
    cookies: [],
    cpuMilliseconds: await startProbed(args, QUIET, defer),
  };
}

/** Builds a copy in Next's cache folder, which is neither linted nor packaged, and gives its path. */
function buildIfChanged(): string {
  const inputs = [
    join(packageRoot, "node_modules/next/package.json"),
    ...readdirSync(SOURCE).map((name) => join(SOURCE, name)),
  ];
  const digest = hash("sha1", Buffer.concat(inputs.map((file) => readFileSync(file))));
  const folder = join(packageRoot, ".next/cache/bare-page", digest);
  const stamp = join(folder, "built");
  if (existsSync(stamp)) return folder;

  cpSync(SOURCE, join(folder, "app"), { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  writeFileSync(join(folder, "next.config.js"), `export default ${JSON.stringify(CONFIG)};`);
  execFileSync(process.execPath, [NEXT, "build"], { cwd: folder, env: environmentWith(QUIET) });
  writeFileSync(stamp, "");
  return folder;
}
