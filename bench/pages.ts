import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/limits";
import { environmentWith, type Settings } from "@/test/dogear";
import { freePort, stopProcess, waitForOutput, type Server } from "@/test/servers";
import { readPage, type BenchSite } from "./read-page";
import { percentile, printTable, type Target } from "./report";

const MAX_DEPTH_RATIO = 1.2;
const MIN_SPEED_UP = 50;

/** Long enough for the last read's fill, and the last write's jobs, to have ended. */
const SETTLE_MS = 80;

/** The times of each page, in the order of `pages`. */
type Samples = number[][];

export async function startOffsetServer(settings: Settings): Promise<Server> {
  const port = await freePort();
  const env = environmentWith({ ...settings, PORT: String(port) });
  const child = spawn(process.execPath, ["--import", "tsx", "bench/offset-server.ts"], { env });
  await waitForOutput(child, /ready/);
  return {
    url: `http://127.0.0.1:${port}`,
    process: child,
    stop: () => stopProcess(child, "SIGINT"),
  };
}

export async function measurePages(site: BenchSite): Promise<Target[]> {
  const { api, offsetApi, threadId, redis, writer } = site;
  const deepest = Math.floor(site.replies / DEFAULT_PAGE_SIZE);
  const pages = [1, 1000, deepest];

  /** The pages take turns, so that whatever else the machine does falls on each alike. */
  async function sample(
    from: string,
    source: string,
    rounds: number,
    prepare?: () => Promise<void>,
  ): Promise<Samples> {
    const samples: Samples = pages.map(() => []);
    for (let round = 0; round < rounds; round++) {
      for (const [at, page] of pages.entries()) {
        await prepare?.();
        const reading = await readPage(from, threadId, page);
        if (reading.source !== source) throw new Error(`Page ${page} came from ${reading.source}.`);
        samples[at]?.push(reading.milliseconds);
      }
    }
    return samples;
  }

  /** The reply gives the thread a new version, whose directory the server has not seen. */
  async function makeCold(): Promise<void> {
    await writer.post({ threadId });
    await sleep(SETTLE_MS);
    await redis.flushall();
  }

  for (const page of pages) {
    while ((await readPage(api, threadId, page)).source !== "redis") await sleep(100);
  }
  // Untimed, until both servers' code is compiled.
  await sample(api, "redis", 1000);
  for (let round = 0; round < 2000; round++) await readPage(`${offsetApi}/rows`, threadId, 1);

  const warm = await sample(api, "redis", 1000);
  const offset = await sample(`${offsetApi}/rows`, "offset", 100);
  const indexOnly = await sample(`${offsetApi}/index`, "offset", 100);
  const cold = await sample(api, "postgres", 100, makeCold);

  const rows = {
    "Dogear, warm": warm,
    "Dogear, cold": cold,
    OFFSET: offset,
    "OFFSET, index only": indexOnly,
  };
  printTable([
    ["p50 / p99, ms", ...pages.map((page) => `Page ${page.toLocaleString("en")}`)],
    ...Object.entries(rows).map(([name, samples]) => [name, ...samples.map(describe)]),
  ]);

  const deep = (samples: Samples): number => percentile(samples.at(-1) ?? [], 0.5);
  const ratio = (slow: Samples, fast: Samples): string => (deep(slow) / deep(fast)).toFixed(0);
  const depthRatio = deep(warm) / percentile(warm[0] ?? [], 0.5);
  const name = `Page ${deepest.toLocaleString("en")}`;
  const speedUp = (state: string, samples: Samples): Target => ({
    name: `${name}, ${state}, against OFFSET`,
    wanted: `at least ${MIN_SPEED_UP} times faster`,
    measured: `${ratio(offset, samples)} times (index only: ${ratio(indexOnly, samples)})`,
    isMet: deep(offset) / deep(samples) >= MIN_SPEED_UP,
  });
  const flat = {
    name: `${name} against page 1, warm`,
    wanted: `at most ${MAX_DEPTH_RATIO} times as long`,
    measured: `${depthRatio.toFixed(2)} times`,
    isMet: depthRatio <= MAX_DEPTH_RATIO,
  };
  return [flat, speedUp("warm", warm), speedUp("cold", cold)];
}

function describe(times: number[]): string {
  return [0.5, 0.99].map((fraction) => percentile(times, fraction).toFixed(2)).join(" / ");
}
