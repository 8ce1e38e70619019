// A new process under every kind of load at once, and what it and Redis then hold.
import { gunzipSync } from "node:zlib";
import { API_PREFIX } from "@/lib/http/router";
import { createClient } from "@/test/client";
import { startDogear } from "@/test/dogear";
import { percentile, type Target } from "../report";
import { residentMegabytes, usedBytes, type Bench } from "../suite";
import { anyPage, asMember, htmlCall, pageCall, random, replyCall, threadPath } from "./calls";
import type { BenchSite } from "./calls";
import type { Call } from "./connection";
import { runLoad } from "./load";
import { READERS } from "./rates";

const MAX_MEGABYTES = 400;
const MAX_GROWTH = 1.05;
/** A quarter of what the thread's slices would take. */
const REDIS_MEGABYTES = 32;
const SAMPLES = 300;

export async function measureSoak(
  site: BenchSite,
  minutes: number,
  defer: Bench["defer"],
): Promise<Target[]> {
  await site.redis.flushall();
  const empty = await usedBytes(site.redis);
  const settings = { ...site.settings, DOGEAR_REDIS_MB: String(REDIS_MEGABYTES) };
  const dogear = await startDogear([], settings);
  defer(dogear.stop);
  const next = await mixOf(site, dogear.url);

  const [app, redis, rates]: [number[], number[], number[]] = [[], [], []];
  while (app.length < SAMPLES) {
    const load = { origin: dogear.url, connections: READERS, next };
    rates.push((await runLoad(load, (60 * minutes) / SAMPLES)).rate);
    app.push(residentMegabytes(dogear.process.pid));
    redis.push(((await usedBytes(site.redis)) - empty) / 1e6);
  }
  await dogear.stop();

  const fifth = (index: number): number =>
    percentile(app.slice((index * SAMPLES) / 5, ((index + 1) * SAMPLES) / 5), 0.5);
  const [early, late, peak, cached] = [fifth(1), fifth(4), Math.max(...app), Math.max(...redis)];
  return [
    {
      name: `Peak memory in ${minutes} minutes of mixed load`,
      wanted: `under ${MAX_MEGABYTES} MB`,
      measured: `${peak.toFixed(0)} MB (at ${percentile(rates, 0.5).toFixed(0)} requests a second)`,
      isMet: peak < MAX_MEGABYTES,
    },
    {
      name: "Its last fifth, against its second",
      wanted: `at most ${MAX_GROWTH} times`,
      measured: `${(late / early).toFixed(2)} times (${late.toFixed(0)} and ${early.toFixed(0)} MB)`,
      isMet: late / early <= MAX_GROWTH,
    },
    {
      name: "Peak of Redis meanwhile",
      wanted: `within \`DOGEAR_REDIS_MB=${REDIS_MEGABYTES}\``,
      measured: `${cached.toFixed(1)} MB`,
      isMet: cached <= REDIS_MEGABYTES,
    },
  ];
}

async function mixOf(site: BenchSite, origin: string): Promise<(connection: number) => Call> {
  const { threadId, replies, tokens } = site;
  const list = threadPath(threadId);
  const { items } = await createClient(origin).get(`/threads/${threadId}/posts`, { limit: 100 });
  const like = (token: string | undefined): Call => ({
    method: random.pick(["PUT", "DELETE"]),
    path: `${API_PREFIX}/posts/${random.pick(items).id}/like`,
    headers: asMember(token),
    check: () => undefined,
  });
  const percentages: [number, (token: string | undefined) => Call][] = [
    [30, () => gzipped(pageCall(list, 1))],
    [30, () => gzipped(pageCall(list, anyPage(replies)))],
    [25, (token) => gzipped(pageCall(list, anyPage(replies), { headers: asMember(token) }))],
    [3, () => gzipped(htmlCall(threadId, anyPage(replies)))],
    [2, (token) => htmlCall(threadId, anyPage(replies), asMember(token))],
    [5, (token) => replyCall(threadId, token)],
    [5, like],
  ];
  const kinds = percentages.flatMap(([share, kind]) => Array<typeof kind>(share).fill(kind));
  return (connection) => random.pick(kinds)(tokens[connection]);
}

function gzipped({ path, headers, check }: Call): Call {
  return {
    path,
    headers: { ...headers, "accept-encoding": "gzip" },
    check: (body, head) => check(gunzipSync(body), head),
  };
}
