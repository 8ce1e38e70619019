import type { Target } from "../report";
import { usedBytes } from "../suite";
import { threadPath, type BenchSite } from "./calls";
import { warmPage } from "./warm";

/** The worst case: these ten pages cross from one slice into the next, after page 960. */
const FIRST_PAGE = 956;
const MAX_MEGABYTES = 2;

export async function measureCache({ origin, threadId, redis }: BenchSite): Promise<Target> {
  await redis.flushall();
  const before = await usedBytes(redis);
  for (let page = FIRST_PAGE; page < FIRST_PAGE + 10; page++)
    await warmPage(origin + threadPath(threadId), page);

  const megabytes = ((await usedBytes(redis)) - before) / 1e6;
  return {
    name: "Redis after ten pages in a row",
    wanted: `under ${MAX_MEGABYTES} MB`,
    measured: `${megabytes.toFixed(2)} MB`,
    isMet: megabytes < MAX_MEGABYTES,
  };
}
