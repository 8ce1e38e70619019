// How many pages a second 16 connections are given.
import { startDogear } from "@/test/dogear";
import type { Target } from "../report";
import type { Bench } from "../suite";
import { startBareServer } from "./baselines";
import { anyPage, asMember, htmlCall, pageCall, threadPath, UNCACHED } from "./calls";
import type { BenchSite } from "./calls";
import { compare, runLoad, type Load, type Result } from "./load";
import { rateTarget, timeTarget } from "./targets";
import { warmList } from "./warm";

export const READERS = 16;
const POPULAR_PAGE = 2;
const FLUSH_EVERY_MS = 100;

export async function measureRates(site: BenchSite, defer: Bench["defer"]): Promise<Target[]> {
  const { origin, threadId, replies, tokens, redis } = site;
  const list = threadPath(threadId);
  const read = (next: Load["next"], from = origin): Promise<Result> =>
    runLoad({ origin: from, connections: READERS, next });
  const popular: Load["next"] = () => pageCall(list, POPULAR_PAGE);
  const random: Load["next"] = () => pageCall(list, anyPage(replies));

  const bare = await startBareServer(`${origin}${list}page=${POPULAR_PAGE}`);
  defer(bare.stop);
  await warmList(origin + list, replies);
  const json = await compare({
    bare: () => read(popular, bare.url),
    popular: () => read(popular),
    random: () => read(random),
    signedIn: () =>
      read((at) => pageCall(list, anyPage(replies), { headers: asMember(tokens[at]) })),
  });
  const html = await compare({
    rendered: () => read(() => htmlCall(threadId, POPULAR_PAGE, UNCACHED)),
    popular: () => read(() => htmlCall(threadId, POPULAR_PAGE)),
  });

  const alone = await startDogear([], { ...site.settings, REDIS_URL: "off" });
  defer(alone.stop);
  const cache = await compare({
    warm: () => warmList(origin + list, replies).then(() => read(random)),
    off: () => read(random, alone.url),
    async empty() {
      await redis.flushall();
      const flushing = setInterval(() => void redis.flushall(), FLUSH_EVERY_MS);
      return read(random).finally(() => clearInterval(flushing));
    },
  });
  await alone.stop();

  return [
    rateTarget("A popular page, against bare `node:http`", json.popular, json.bare, 0.6),
    rateTarget("Random pages, against the same", json.random, json.bare, 0.06),
    rateTarget("Random pages signed in, against anonymous", json.signedIn, json.random, 0.7),
    rateTarget("A popular page as HTML, against rendering it", html.popular, html.rendered, 10),
    timeTarget("Random pages with Redis empty, against warm", cache.empty.p50, cache.warm.p50, 2),
    timeTarget("Random pages with Redis off, against warm", cache.off.p50, cache.warm.p50, 2),
  ];
}
