// What the npm scripts run in a checkout. It is plain JavaScript because on a fresh clone nothing is
// installed yet: each script first installs and builds whatever is missing or out of date.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { writeRouteTable } from "./route-table.js";

const SOURCE_FOLDERS = ["app", "components", "db", "lib", "locales", "server"];
const SOURCE_FILES = ["next.config.js", "package-lock.json", "postcss.config.js", "tsconfig.json"];
const BUILD_STAMP = ".next/dogear-source";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
process.env.NEXT_TELEMETRY_DISABLED = "1";
process.env.PATH = resolve("node_modules/.bin") + delimiter + process.env.PATH;

/** @type {(command: string, args: string[], settings?: Record<string, string>) => void} */
function run(command, args, settings = {}) {
  const env = { ...process.env, ...settings };
  const { status, error } = spawnSync(command, args, { stdio: "inherit", env });
  if (error) console.error(`error: cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function install() {
  const installed = statSync("node_modules/.package-lock.json", { throwIfNoEntry: false });
  if (installed && installed.mtimeMs >= statSync("package-lock.json").mtimeMs) return;
  console.log("Installing dependencies…");
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"], { DOGEAR_SKIP_PREPARE: "1" });
}

async function bundleServer() {
  const esbuild = await import("esbuild");
  rmSync("dist", { recursive: true, force: true });
  writeRouteTable();
  await esbuild.build({
    entryPoints: {
      cli: "server/cli.ts",
      embedded: "server/embedded/main.ts",
      helper: "server/helper.ts",
    },
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    // Its few lists of names are bundled, which spares an installation the other 49 MB.
    alias: { "emojibase-data": "./node_modules/emojibase-data" },
    platform: "node",
    format: "esm",
    target: "node20",
  });
}

/**
 * Next reaches the packages that it leaves unbundled through links with hashed names, and npm packs
 * no links. Their own names do as well.
 */
function unlinkExternals() {
  const links = readdirSync(".next/node_modules").flatMap((name) =>
    name.startsWith("@")
      ? readdirSync(join(".next/node_modules", name)).map((it) => `${name}/${it}`)
      : name,
  );
  const pattern = new RegExp(`(${links.join("|")})`, "g");
  for (const name of readdirSync(".next/server", { recursive: true })) {
    const file = join(".next/server", String(name));
    if (!file.endsWith(".js")) continue;
    const code = readFileSync(file, "utf8");
    const changed = code.replace(pattern, (link) => link.replace(/-[\da-f]+$/, ""));
    if (changed !== code) writeFileSync(file, changed);
  }
  rmSync(".next/node_modules", { recursive: true });
}

/** With this comment, Chromium compiles a script on another thread while it downloads, and not function by function. */
function hintAtCompiling() {
  for (const name of readdirSync(".next/static/chunks").filter((it) => it.endsWith(".js"))) {
    const file = join(".next/static/chunks", name);
    writeFileSync(file, `//# allFunctionsCalledOnLoad\n${readFileSync(file, "utf8")}`);
  }
}

function digestOfSource() {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))),
  );
  const hash = createHash("sha256");
  for (const file of [...files, ...SOURCE_FILES].sort()) {
    if (/\.(test|generated)\.ts$/.test(file) || !statSync(file).isFile()) continue;
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

async function build() {
  console.log("Building…");
  const digest = digestOfSource();
  rmSync(BUILD_STAMP, { force: true });
  await bundleServer();
  run("next", ["build"]);
  unlinkExternals();
  hintAtCompiling();
  writeFileSync(BUILD_STAMP, digest);
}

async function buildIfChanged() {
  const isBuilt = existsSync(BUILD_STAMP) && existsSync("dist/cli.js");
  if (!isBuilt || readFileSync(BUILD_STAMP, "utf8") !== digestOfSource()) await build();
}

/**
 * In this process, so that a signal sent to the script reaches the server.
 * @type {(flags: string[]) => Promise<void>}
 */
async function startServer(flags) {
  const demo = process.env.DATABASE_URL ? [] : ["--demo"];
  process.argv.splice(2, Infinity, "start", ...demo, ...flags);
  await import("./dogear.js");
}

const [script, ...args] = process.argv.slice(2);
if (script !== "prepare" || process.env.npm_command === "pack") install();

if (script === "prepare") {
  // npm runs it before it packs, and after any install. One from git has no other chance to build.
  const hasBuildTools = existsSync("node_modules/tailwindcss");
  if (hasBuildTools && !process.env.DOGEAR_SKIP_PREPARE) await buildIfChanged();
} else if (script === "build") {
  await build();
} else if (script === "e2e") {
  if (!process.env.BASE_URL) await buildIfChanged();
  run("tsx", ["test/run-scenarios.ts", ...args]);
} else if (script === "dev") {
  await bundleServer();
  await startServer(["--dev", ...args]);
} else {
  await buildIfChanged();
  if (script === "start") await startServer(args);
  if (script === "test") run("tsx", ["test/run.ts", ...args]);
  if (script === "test-package") run("vitest", ["run", "--mode", "package", ...args]);
  if (script === "test-citus") run("tsx", ["test/citus/run.ts"]);
  if (script === "chaos") run("tsx", ["test/chaos/run.ts", ...args]);
  if (script === "bench") run("tsx", ["bench/run.ts", ...args]);
}
