// What a second process adds.
import { startDogear } from "@/test/dogear";
import type { Target } from "../report";
import { anyPage, htmlCall, UNCACHED, type BenchSite } from "./calls";
import { compare, runLoad, type Result } from "./load";
import { rateTarget } from "./targets";

/** Enough to keep both busy, and too few for either to refuse any. */
const READERS = 8;
/** A page is rendered at its full speed only after some hundreds. */
const WARM_UP_SECONDS = 15;

export async function measureProcesses({
  settings,
  threadId,
  replies,
}: BenchSite): Promise<Target> {
  const read = (origin: string, seconds?: number): Promise<Result> =>
    runLoad(
      { origin, connections: READERS, next: () => htmlCall(threadId, anyPage(replies), UNCACHED) },
      seconds,
    );
  const [one, two] = [
    await startDogear([], settings),
    await startDogear(["--processes", "2"], settings),
  ];
  try {
    await read(one.url, WARM_UP_SECONDS);
    await read(two.url, 2 * WARM_UP_SECONDS);
    const rates = await compare({ one: () => read(one.url), two: () => read(two.url) });
    return rateTarget(
      "Random HTML pages with two processes, against one",
      rates.two,
      rates.one,
      1.5,
    );
  } finally {
    await Promise.all([one.stop(), two.stop()]);
  }
}
