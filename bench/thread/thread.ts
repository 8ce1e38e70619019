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
import { importThread } from "./import";
import { measureRates } from "./rates";
import { measureShapes } from "./shapes";
import { measureSoak } from "./soak";
import { measureWrites, WRITERS } from "./writes";

interface Options {
  replies: number;
  /** Of mixed load. */
  minutes: number;
  chart: string | undefined;
}

export async function measureThread(
  { settings, redis, defer }: Bench,
  { replies, minutes, chart }: Options,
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
    await measureCache(site),
    ...(await measureDepth(site, baseline.url, chart)),
    ...(await measureRates(site, defer)),
    ...(await measureWrites(site, baseline.url)),
    ...(await measureShapes(site)),
  ];
  await dogear.stop();
  return [...targets, ...(await measureSoak(site, minutes, defer))];
}
