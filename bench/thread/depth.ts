// A page's time against its depth, one request at a time.
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { rows } from "@/lib/platform/postgres/database";
import { createClient } from "@/test/client";
import { printTable, type Target } from "../report";
import { lastFullPage, pageCall, threadPath, UNCACHED, type BenchSite } from "./calls";
import { drawChart } from "./chart";
import type { Call } from "./connection";
import { compareCalls, type Result } from "./load";
import { timeTargets } from "./targets";
import { warmPage } from "./warm";

/** At page 50,000. OFFSET is that much quicker in a shorter thread, and less is asked. */
const MIN_SPEED_UP = { times: 60, atPage: 50_000 };
/** Long enough for the last read's fill, and the last write's jobs, to have ended. */
const SETTLE_MS = 150;

export async function measureDepth(
  site: BenchSite,
  baseline: string,
  chartFile: string | undefined,
): Promise<Target[]> {
  const { origin, threadId, redis } = site;
  const list = threadPath(threadId);
  const deepest = lastFullPage(site.replies);
  const pages = [...[1, 10, 100, 1000, 10_000].filter((page) => page < deepest), deepest];
  const writer = createClient(origin, site.tokens[0]);

  async function sample(
    from: string,
    calls: number,
    callFor: (page: number) => Call | Promise<Call>,
  ): Promise<Result[]> {
    const ways = Object.fromEntries(pages.map((page) => [page, () => callFor(page)]));
    return Object.values(await compareCalls(from, ways, calls));
  }
  const ours = (page: number, source: string): Call =>
    pageCall(list, page, { headers: UNCACHED, source });

  for (const page of pages) await warmPage(origin + list, page);
  const warm = await sample(origin, 1000, (page) => ours(page, "redis"));
  // The reply gives the thread a new version, whose directory the server has not seen.
  const cold = await sample(origin, 10, async (page) => {
    await writer.post({ threadId });
    await sleep(SETTLE_MS);
    await redis.flushall();
    return ours(page, "postgres");
  });

  // The index that a forum which pages by OFFSET would have.
  await rows(sql`create index by_offset on posts (thread_id, published_at, id)`);
  await rows(sql`vacuum analyze posts`);
  const byOffset = (plan: string, calls: number): Promise<Result[]> =>
    sample(baseline, calls, (page) => pageCall(`${list}plan=${plan}&`, page));
  const [offset, indexOnly] = [await byOffset("rows", 10), await byOffset("index", 10)];
  await rows(sql`drop index by_offset`);

  const series = Object.entries({
    "Dogear, warm": warm,
    "Dogear, cold": cold,
    OFFSET: offset,
    "OFFSET, index only": indexOnly,
  }).map(([name, results]) => ({ name, times: results.map(({ p50 }) => p50) }));
  printTable([
    ["p50, ms", ...pages.map((page) => `Page ${page.toLocaleString("en")}`)],
    ...series.map(({ name, times }) => [name, ...times.map((time) => time.toFixed(2))]),
  ]);
  if (chartFile) await writeFile(chartFile, drawChart(pages, series));

  const name = `Page ${deepest.toLocaleString("en")}`;
  const deep = (results: Result[]): Result => results.at(-1) as Result;
  const wanted = (MIN_SPEED_UP.times * deepest) / MIN_SPEED_UP.atPage;
  const speedUp = (state: string, results: Result[]): Target => {
    const over = (slow: Result[]): number => deep(slow).p50 / deep(results).p50;
    return {
      name: `${name}, ${state}, against OFFSET`,
      wanted: `at least ${wanted} times faster`,
      measured: `${over(offset).toFixed(0)} times (index only: ${over(indexOnly).toFixed(0)})`,
      isMet: over(offset) >= wanted,
    };
  };
  return [
    ...timeTargets(`${name}, against page 1`, deep(warm), warm[0] as Result, 1.2),
    speedUp("warm", warm),
    speedUp("cold", cold),
  ];
}
