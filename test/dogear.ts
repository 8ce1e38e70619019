// Runs the built `dogear` command, as a user would.
import { execFile, spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "@/lib/platform/process/package-root";
import { freePort, stopProcess, waitForOutput, type Server } from "./servers";

export type Settings = Record<string, string | undefined>;

export const DOGEAR = join(packageRoot, "bin/dogear.js");

/** The developer's own settings must not point a test at their real site. */
export function environmentWith(settings: Settings): NodeJS.ProcessEnv {
  // Node reads the extra certificates at every start, and no test's site calls another host.
  const isSetting = /^(DOGEAR_|DATABASE_|REDIS_|(HOST|PORT|NODE_EXTRA_CA_CERTS)$)/;
  const inherited = Object.entries(process.env).filter(([name]) => !isSetting.test(name));
  return { ...Object.fromEntries(inherited), NODE_ENV: "production", ...settings };
}

export interface Outcome {
  status: number;
  stdout: string;
  stderr: string;
}

export function runDogear(args: string[], settings: Settings): Promise<Outcome> {
  const env = environmentWith(settings);
  return new Promise((resolve) => {
    execFile(process.execPath, [DOGEAR, ...args], { env }, (error, stdout, stderr) => {
      resolve({ status: error ? Number(error.code ?? 1) : 0, stdout, stderr });
    });
  });
}

/** What `dogear token` gives for these handles and flags. */
export async function tokensFor(settings: Settings, ...args: string[]): Promise<string[]> {
  const { status, stdout, stderr } = await runDogear(["token", ...args], settings);
  if (status !== 0) throw new Error(stderr);
  return stdout.trim().split("\n");
}

export async function tokenFor(settings: Settings, ...args: string[]): Promise<string> {
  return (await tokensFor(settings, ...args))[0] ?? "";
}

export async function startDogear(
  flags: string[],
  settings: Settings,
  command = DOGEAR,
): Promise<Server & { output: string }> {
  const PORT = settings.PORT ?? String(await freePort());
  const child = spawnDogear(["start", ...flags], { ...settings, PORT }, command);
  const output = await waitForOutput(child, READY);
  child.stderr.pipe(process.stderr, { end: false });
  const stop = (): Promise<void> => stopProcess(child, "SIGINT");
  return { url: `http://127.0.0.1:${PORT}`, process: child, output, stop };
}

/** What `start` and `worker` print last. */
export const READY = / is ready.*\n/;

export function spawnDogear(
  args: string[],
  settings: Settings,
  command = DOGEAR,
): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [command, ...args], { env: environmentWith(settings) });
}
