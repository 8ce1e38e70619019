import { setTimeout as sleep } from "node:timers/promises";
import { tuning } from "@/lib/lists/tuning";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { lastFullPage, UNCACHED } from "./calls";

const GIVE_UP_MS = 30_000;

/** Reads a page until its slice is in Redis. */
export async function warmPage(list: string, page: number): Promise<void> {
  const signal = AbortSignal.timeout(GIVE_UP_MS);
  for (;;) {
    const response = await fetch(`${list}page=${page}`, { headers: UNCACHED, signal });
    await response.arrayBuffer();
    if (response.headers.get("server-timing")?.includes("redis")) return;
    await sleep(15);
  }
}

/** All but its last slice, which a reply would take out again. */
export async function warmList(list: string, size: number): Promise<void> {
  const step = tuning().sliceSize / DEFAULT_PAGE_SIZE;
  for (let page = step / 2; page < lastFullPage(size) - step / 2; page += step)
    await warmPage(list, page);
}
