import { setTimeout as sleep } from "node:timers/promises";
import { readPage, type BenchSite } from "./read-page";
import type { Target } from "./report";

/** The worst case: these ten pages cross from one slice into the next, after page 960. */
const FIRST_PAGE = 956;
const MAX_MEGABYTES = 2;

export async function measureCache({ api, threadId, redis }: BenchSite): Promise<Target> {
  const usedBytes = async (): Promise<number> =>
    Number(/used_memory:(\d+)/.exec(await redis.info("memory"))?.[1]);

  await redis.flushall();
  const before = await usedBytes();
  for (let page = FIRST_PAGE; page < FIRST_PAGE + 10; page++) {
    // Waits for the slice to fill, so that it is counted.
    while ((await readPage(api, threadId, page)).source !== "redis") await sleep(100);
  }

  const megabytes = ((await usedBytes()) - before) / 1e6;
  return {
    name: "Redis after ten pages in a row",
    wanted: `under ${MAX_MEGABYTES} MB`,
    measured: `${megabytes.toFixed(2)} MB`,
    isMet: megabytes < MAX_MEGABYTES,
  };
}
