// A server of pages whose CPU time can be read.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { environmentWith, type Settings } from "@/test/dogear";
import { stopProcess, waitForOutput } from "@/test/servers";
import type { Bench } from "../suite";

const PROBE = pathToFileURL(join(import.meta.dirname, "probe.js")).href;

/** One server's pages of the long thread, as one viewer sees them. */
export interface Subject {
  name: string;
  urlOf(page: number): string;
  /** Empty for a visitor. */
  cookies: { name: string; value: string }[];
  /** The CPU time of the server's process so far. */
  cpuMilliseconds(): Promise<number>;
}

/** Runs Node with `args` until the suite ends. Gives a function that reads its CPU time. */
export async function startProbed(
  args: string[],
  settings: Settings,
  defer: Bench["defer"],
): Promise<Subject["cpuMilliseconds"]> {
  const env = environmentWith(settings);
  const child = spawn(process.execPath, ["--import", PROBE, ...args], { env });
  defer(() => stopProcess(child, "SIGINT"));
  await waitForOutput(child, /\bready\b/i);
  child.stderr.pipe(process.stderr, { end: false });

  return async () => {
    const line = /^cpu (.*)\n/m;
    const printed = waitForOutput(child, line);
    child.kill("SIGUSR2");
    return Number(line.exec(await printed)?.[1]);
  };
}
