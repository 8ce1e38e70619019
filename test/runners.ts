import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium } from "./programs";

/** Gives whether the program succeeded. */
export function run(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { stdio: "inherit" }).status === 0;
}

export function runPlaywright(...args: string[]): boolean {
  if (!ensureChromium()) fail("No Chromium. Install one, or set CHROMIUM_PATH to it.");
  return run("playwright", "test", ...args);
}

export function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

function ensureChromium(): boolean {
  if (findChromium() || existsSync(chromium.executablePath())) return true;
  if (run("playwright", "install", "chromium")) return true;
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  return canUseApt && run("apt-get", "update") && run("apt-get", "install", "-y", "chromium");
}
