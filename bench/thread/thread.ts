// A long thread, imported and then read and written over HTTP.
import { issueTokens } from "@/lib/accounts/api-tokens";
import { readConfig } from "@/lib/platform/config/config";
import { openSite } from "@/server/site";
import { createClient } from "@/test/client";
import { times } from "@/test/content";
import { startDogear } from "@/test/dogear";
import type { Target } from "../report";
import type { Bench } from "../suite";
import { startBaselineServer } from "./baselines";
import { measureCache } from "./cache";
import { measureDepth } from "./depth";
import { measureDisk } from "./disk";
import { importThread } from "./import";
import { measureProcesses } from "./processes";
import { measureRates } from "./rates";
import { measureShapes } from "./shapes";
import { measureSoak } from "./soak";
import { measureWrites, WRITERS } from "./writes";

interface Options {
  replies: number;
  /** Of mixed load. */
  minutes: number;
  chart: string | undefined;
  /** Only the headline ratios. */
  isQuick: boolean;
}

export async function measureThread(
  { settings, redis, defer }: Bench,
  { replies, minutes, chart, isQuick }: Options,
): Promise<Target[]> {
  const imported = await importThread(replies, settings);
  defer((await openSite(readConfig(settings))).close);
  const dogear = await startDogear([], settings);
  defer(dogear.stop);
  const baseline = await startBaselineServer(settings);
  defer(baseline.stop);

  const tokens = await issueTokens(times(WRITERS, (index) => `member${index}`));
  const [threadId = ""] = await createClient(dogear.url).walk("/forums/bench/threads");
  const site = { origin: dogear.url, settings, redis, threadId, replies, tokens };

  const targets = [
    imported,
    await measureDisk(replies),
    ...(isQuick ? [] : [await measureCache(site)]),
    ...(await measureDepth(site, baseline.url, chart)),
    ...(await measureRates(site, defer)),
    await measureProcesses(site),
    ...(await measureWrites(site, baseline.url)),
    ...(isQuick ? [] : await measureShapes(site)),
  ];
  await dogear.stop();
  return isQuick ? targets : [...targets, ...(await measureSoak(site, minutes, defer))];
}
