// Finds the real servers and the browsers that the tests and the benchmark run against.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { findRedis } from "@/server/embedded/private-redis";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
/** The first builds no browser window around each page, and so is much the quickest. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** Set to run as if neither server were installed. */
const embeddedOnly = Boolean(process.env.DOGEAR_TEST_EMBEDDED);

export const postgresFolder = embeddedOnly ? undefined : findPostgresFolder();
export const redisProgram = embeddedOnly ? undefined : (findRedis() ?? undefined);

export const weedProgram = which.sync("weed", { nothrow: true }) ?? undefined;

export const mailpitProgram = which.sync("mailpit", { nothrow: true }) ?? undefined;

const findServer = (name: string): string | undefined =>
  which.sync(name, { nothrow: true, path: `${process.env.PATH}:/usr/sbin` }) ?? undefined;

export const nginxProgram = findServer("nginx");
export const pgbouncerProgram = findServer("pgbouncer");
export const hasOpenssl = which.sync("openssl", { nothrow: true }) !== null;

export const webkitPrograms = allOf({ driver: ["WebKitWebDriver"], xvfb: ["xvfb-run"] });
export const firefoxPrograms = allOf({
  driver: ["geckodriver"],
  browser: ["firefox", "firefox-esr"],
});

export const hasMailpit = mailpitProgram !== undefined;
export const hasS3 = weedProgram !== undefined;
export const hasPostgres = postgresFolder !== undefined;
export const hasRedis = redisProgram !== undefined;

export const hasCitus = postgresFolder !== undefined && hasExtension(postgresFolder, "citus");
export const NO_CITUS = postgresFolder
  ? `The Postgres in ${postgresFolder} lacks the extension citus. Install Citus 13 for it.`
  : "This needs Postgres installed, with the extension citus.";

function hasExtension(folder: string, name: string): boolean {
  const { stdout } = spawnSync(join(folder, "pg_config"), ["--sharedir"], { encoding: "utf8" });
  return existsSync(join(stdout?.trim() ?? "", "extension", `${name}.control`));
}

function findPostgresFolder(): string | undefined {
  const onPath = which.sync("initdb", { nothrow: true });
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((it) => join(DEBIAN_POSTGRES, it, "bin")),
  ];
  // A client-only install has the folder, and no server in it.
  return folders.find((folder) => existsSync(join(folder, "postgres")));
}

/** Undefined leaves the choice to Playwright, which then uses its own download. */
export function findChromium(): string | undefined {
  const needsWindow = process.argv.some((flag) => ["--headed", "--debug", "--ui"].includes(flag));
  if (needsWindow) process.env.CHROMIUM_PATH ||= firstOnPath(CHROMIUMS.slice(1)) ?? "";
  return process.env.CHROMIUM_PATH || firstOnPath(CHROMIUMS);
}

/** A path for each program, by any of its names, or undefined if one is missing. */
function allOf(programs: Record<string, string[]>): Record<string, string | undefined> | undefined {
  const paths = Object.entries(programs).map(
    ([role, names]) => [role, firstOnPath(names)] as const,
  );
  return paths.every(([, path]) => path) ? Object.fromEntries(paths) : undefined;
}

function firstOnPath(names: string[]): string | undefined {
  const onPath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return onPath ?? undefined;
}
