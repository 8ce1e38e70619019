// Dogear as npm installs it, away from this checkout.
import { execFile, spawn } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "@/lib/platform/process/package-root";
import { createClient } from "./client";
import { environmentWith, READY } from "./dogear";
import { freePort, stopProcess, tempFolder, waitForOutput } from "./servers";

const INSTALL_MS = 900_000;

function newFolder() {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Without what the npm that runs the tests has set, as in a shell of one's own. */
function npm(cwd, ...args) {
  const own = /^(npm_(command|lifecycle|package|config_(local_)?prefix)|NODE_ENV$|VITEST|INIT_CWD)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
  return promisify(execFile)("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline"], {
    cwd,
    env,
    maxBuffer: 1e8,
  });
}

async function installAndStart(spec, ...flags) {
  const [cwd, PORT] = [newFolder(), String(await freePort())];
  await npm(cwd, "install", "--prefix", cwd, spec);
  const command = join(cwd, "node_modules/.bin/dogear");
  const child = spawn(command, ["start", ...flags], { cwd, env: environmentWith({ PORT }) });
  onTestFinished(() => stopProcess(child, "SIGINT"));
  await waitForOutput(child, READY);

  const url = `http://127.0.0.1:${PORT}`;
  const page = await fetch(`${url}/latest`);
  expect(page.status).toBe(200);
  const [script] = /\/_next\/static\/[^"]+\.js/.exec(await page.text());
  expect((await fetch(url + script)).status).toBe(200);
  return createClient(url);
}

test("the tarball serves the demo from an empty folder", { timeout: INSTALL_MS }, async () => {
  const folder = newFolder();
  await npm(packageRoot, "pack", "--pack-destination", folder);
  const site = await installAndStart(join(folder, readdirSync(folder)[0]), "--demo");
  expect((await site.get("/latest")).total).toBeGreaterThan(100);
});

test(
  "an install of the last commit from git builds itself, and serves a site",
  { timeout: INSTALL_MS },
  async () => {
    const site = await installAndStart(`git+file://${packageRoot}`);
    expect((await site.get("/latest")).total).toBe(0);
  },
);
