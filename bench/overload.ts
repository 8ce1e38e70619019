// Ten times the requests that a process can serve, sent whether or not earlier ones were answered.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@/test/client";
import { startDogear, tokenFor } from "@/test/dogear";
import { percentile, printTable, type Target } from "./report";
import { residentMegabytes, type Bench } from "./suite";
import { anyPage, htmlCall, pageCall, replyCall, threadPath, UNCACHED } from "./thread/calls";
import { openConnection, type Call, type Connection } from "./thread/connection";
import { importThread } from "./thread/import";
import { runLoad } from "./thread/load";

const REPLIES = 4000;
const OVERLOAD = 10;
const SECONDS = 15;
const MAX_MEGABYTES = 400;
const MAX_REFUSAL_MS = 1000;

export async function measureOverload({ settings, defer }: Bench): Promise<Target[]> {
  await importThread(REPLIES, settings);
  const token = await tokenFor(settings, "ada");
  const { url: origin, process: child, stop } = await startDogear([], settings);
  defer(stop);
  const [threadId = ""] = await createClient(origin).walk("/forums/bench/threads");
  const kinds: Record<string, () => Call> = {
    "JSON pages": () => pageCall(threadPath(threadId), anyPage(REPLIES), { headers: UNCACHED }),
    "HTML pages": () => htmlCall(threadId, anyPage(REPLIES), UNCACHED),
    Replies: () => replyCall(threadId, token),
  };

  const table = [
    ["A second", "It can serve", "Sent", "Served", "Refusal p50 / p99, ms", "Peak MB"],
  ];
  const targets: Target[] = [];
  for (const [name, next] of Object.entries(kinds)) {
    await runLoad({ origin, connections: 16, next });
    const { rate } = await runLoad({ origin, connections: 16, next });
    const sizes: number[] = [];
    const sampling = setInterval(() => sizes.push(residentMegabytes(child.pid)), 1000);
    const { served, refusals, seconds } = await flood(origin, next, OVERLOAD * rate);
    clearInterval(sampling);

    const [peak, p50, p99] = [
      Math.max(...sizes),
      percentile(refusals, 0.5),
      percentile(refusals, 0.99),
    ];
    const rates = [rate, (served + refusals.length) / SECONDS, served / seconds];
    table.push([
      name,
      ...rates.map((it) => it.toFixed(0)),
      `${p50.toFixed(0)} / ${p99.toFixed(0)}`,
      peak.toFixed(0),
    ]);
    targets.push({
      name: `${name}, overloaded: the median refusal, and memory`,
      wanted: `under ${MAX_REFUSAL_MS} ms and ${MAX_MEGABYTES} MB`,
      measured: `${p50.toFixed(0)} ms and ${peak.toFixed(0)} MB`,
      isMet: p50 < MAX_REFUSAL_MS && peak < MAX_MEGABYTES,
    });
  }
  printTable(table);
  return targets;
}

/** More than the server lets wait. They are opened first, as a proxy's would be. */
const CONNECTIONS = 3000;

/** A call is timed from when it was due, so that a wait for a free connection counts. */
async function flood(
  origin: string,
  next: () => Call,
  perSecond: number,
): Promise<{ served: number; refusals: number[]; seconds: number }> {
  const connections: Connection[] = [];
  while (connections.length < CONNECTIONS) connections.push(await openConnection(origin));
  const [start, refusals] = [performance.now(), [] as number[]];
  let sent = 0;
  await Promise.all(
    connections.map(async ({ send, close }) => {
      while (sent < perSecond * SECONDS) {
        const due = start + (1000 * sent++) / perSecond;
        await sleep(Math.max(due - performance.now(), 0));
        await send({ ...next(), onRefusal: () => refusals.push(performance.now() - due) });
      }
      close();
    }),
  );
  return { served: sent - refusals.length, refusals, seconds: (performance.now() - start) / 1000 };
}
