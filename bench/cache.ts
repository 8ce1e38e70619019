import { setTimeout as sleep } from "node:timers/promises";
import { readPage, type BenchSite } from "./read-page";
import type { Target } from "./report";
import { usedBytes } from "./suite";

/** The worst case: these ten pages cross from one slice into the next, after page 960. */
const FIRST_PAGE = 956;
const MAX_MEGABYTES = 2;

export async function measureCache({ api, threadId, redis }: BenchSite): Promise<Target> {
  await redis.flushall();
  const before = await usedBytes(redis);
  for (let page = FIRST_PAGE; page < FIRST_PAGE + 10; page++) {
    // Waits for the slice to fill, so that it is counted.
    while ((await readPage(api, threadId, page)).source !== "redis") await sleep(100);
  }

  const megabytes = ((await usedBytes(redis)) - before) / 1e6;
  return {
    name: "Redis after ten pages in a row",
    wanted: `under ${MAX_MEGABYTES} MB`,
    measured: `${megabytes.toFixed(2)} MB`,
    isMet: megabytes < MAX_MEGABYTES,
  };
}
