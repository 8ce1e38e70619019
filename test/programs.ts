// Finds the real servers and the browser that the tests and the benchmark run against.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { findRedis } from "@/server/embedded/private-redis";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const CHROMIUMS = ["chromium", "chromium-browser", "google-chrome"];

/** Set to run as if neither server were installed. */
const embeddedOnly = Boolean(process.env.DOGEAR_TEST_EMBEDDED);

export const postgresFolder = embeddedOnly ? undefined : findPostgresFolder();
export const redisProgram = embeddedOnly ? undefined : (findRedis() ?? undefined);

export const hasPostgres = postgresFolder !== undefined;
export const hasRedis = redisProgram !== undefined;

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
  const onPath = CHROMIUMS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return process.env.CHROMIUM_PATH || (onPath ?? undefined);
}
