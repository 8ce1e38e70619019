// What `npm test` runs, once the project is installed and built.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium, hasPostgres, hasRedis } from "./programs";

function run(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { stdio: "inherit" }).status === 0;
}

function ensureChromium(): boolean {
  if (findChromium() || existsSync(chromium.executablePath())) return true;
  if (run("playwright", "install", "chromium")) return true;
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  return canUseApt && run("apt-get", "update") && run("apt-get", "install", "-y", "chromium");
}

function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

const skipped = [
  !hasPostgres &&
    "No Postgres, so the tests ran on the embedded database. Skipped: concurrent writers, slow commits, and restoring a dump.",
  !hasRedis && "No Redis. Skipped: slices served from Redis, and Redis flushed, stopped or frozen.",
].filter((note) => note !== false);
if (skipped.length > 0 && process.argv.includes("--no-skip")) fail(skipped.join(" "));

const hasPassedVitest = run("vitest", "run");
if (!ensureChromium()) fail("No Chromium. Install one, or set CHROMIUM_PATH to it.");
const hasPassedPlaywright = run("playwright", "test");

for (const note of skipped) console.log(note);
if (!hasPassedVitest || !hasPassedPlaywright) fail("Some tests failed.");
