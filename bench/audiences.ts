// Closing a large forum, and reading the site's threads as a member of many groups.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { seededRandom } from "@/lib/lab/demo/random";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { createClient, idsOf, type Client } from "@/test/client";
import { times } from "@/test/content";
import { startDogear, tokenFor, type Settings } from "@/test/dogear";
import { ask } from "@/test/postgres";
import { percentile, printTable, timed, type Target } from "./report";
import type { Bench } from "./suite";
import { timeImport } from "./thread/import";

const GROUPS = 10;
const THREADS_A_FORUM = 2000;
const OPEN_THREADS = 20_000;
const CLOSED_POSTS = 100_000;
const POSTS_A_THREAD = 100;
const READS = 300;
const MAX_HIDING_MS = 1000;
const MAX_WAIT_MS = 500;
const MAX_RATIO = 2;
const FRESH = { "cache-control": "no-cache" };

export async function measureAudiences({ settings, defer }: Bench): Promise<Target[]> {
  const file = join(settings.DOGEAR_DATA ?? "", "audiences.jsonl");
  await pipeline(lines(), createWriteStream(file));
  await timeImport([file], CLOSED_POSTS + OPEN_THREADS + GROUPS * THREADS_A_FORUM, settings);
  await ask(settings.DATABASE_URL ?? "", "vacuum analyze");

  const [adminToken, memberToken] = [
    await tokenFor(settings, "root", "--role", "admin"),
    await tokenFor(settings, "reader"),
  ];
  // The forum is closed through one process, and read through the other.
  const [first, second] = [await startDogear([], settings), await startDogear([], settings)];
  defer(() => Promise.all([first.stop(), second.stop()]));
  const [visitor, member] = [createClient(second.url), createClient(second.url, memberToken)];
  return [
    ...(await measureReading(visitor, member)),
    ...(await measureClosing(createClient(first.url, adminToken), visitor, member, settings)),
  ];
}

function* lines(): Generator<string> {
  const line = (record: object): string => `${JSON.stringify(record)}\n`;
  for (const slug of times(GROUPS, (at) => `g${at}`)) {
    yield line({ type: "membership", account: "reader", group: slug });
    yield line({ type: "forum", slug, access: { read: [slug] } });
  }
  const post = (at: number): object => ({
    author: `author${at % 500}`,
    body: `Post ${at} #tag${at % 50}`,
    publishedAt: new Date(Date.UTC(2020, 0, 1) + at * 60_000),
  });
  // Open and closed threads alternate, so that every page is a merge of all the lists.
  for (let at = 0; at < OPEN_THREADS + GROUPS * THREADS_A_FORUM; at++) {
    const forum = at % 2 === 0 ? "open" : `g${(at >> 1) % GROUPS}`;
    yield line({ type: "thread", forum, title: `Thread ${at}`, ...post(at) });
  }
  for (let at = 0; at < CLOSED_POSTS; at++) {
    const ref = String(Math.floor(at / POSTS_A_THREAD));
    const kind =
      at % POSTS_A_THREAD === 0
        ? { type: "thread", forum: "large", ref, title: ref }
        : { type: "post", thread: ref };
    yield line({ ...kind, ...post(at) });
  }
}

async function timeRead(client: Client, path: string, params = {}): Promise<number> {
  const [{ status }, milliseconds] = await timed(() =>
    client.call("GET", path, { params, headers: FRESH }),
  );
  if (status !== 200) throw new Error(`${path} was answered with ${status}.`);
  return milliseconds;
}

/** The two readers take turns, and no answer is reused. */
async function measureReading(visitor: Client, member: Client): Promise<Target[]> {
  const totals = [
    (await visitor.get("/threads")).total ?? 0,
    (await member.get("/threads")).total ?? 0,
  ];
  if ((totals[1] ?? 0) - (totals[0] ?? 0) !== GROUPS * THREADS_A_FORUM)
    throw new Error(`The totals are ${totals.join(" and ")}.`);

  const random = seededRandom(1);
  const ways: Record<string, (total: number) => number> = {
    "page 1": () => 1,
    "a random page": (total) => 1 + random.below(Math.floor(total / DEFAULT_PAGE_SIZE)),
  };
  const targets: Target[] = [];
  for (const [name, pageOf] of Object.entries(ways)) {
    const samples: number[][] = [[], []];
    for (let round = 0; round < 2 * READS; round++) {
      for (const [at, client] of [visitor, member].entries())
        samples[at]?.push(await timeRead(client, "/threads", { page: pageOf(totals[at] ?? 0) }));
    }
    const [own = NaN, merged = NaN] = samples.map((all) => percentile(all.slice(READS), 0.5));
    targets.push({
      name: `/threads, ${name}: a member of ${GROUPS} groups against a visitor`,
      wanted: `at most ${MAX_RATIO} times`,
      measured: `${(merged / own).toFixed(2)} times (${merged.toFixed(1)} and ${own.toFixed(1)} ms)`,
      isMet: merged / own <= MAX_RATIO,
    });
  }
  return targets;
}

async function measureClosing(
  admin: Client,
  visitor: Client,
  member: Client,
  settings: Settings,
): Promise<Target[]> {
  const [closing, open] = [
    idsOf(await visitor.get("/forums/large/threads"))[0],
    idsOf(await visitor.get("/forums/open/threads"))[0],
  ];
  const { pin } = await visitor.get("/tags/tag1/posts");
  const isShown = async (): Promise<boolean> =>
    (await visitor.call("GET", `/threads/${closing}/posts`)).status === 200 ||
    (await visitor.get("/tags/tag1/posts", { pin })).items.some(({ state }) => state === "live");
  if (!(await isShown())) throw new Error("The forum is hidden before it is closed.");

  // The reply shares its tag's list with the posts that are being relisted.
  const others = async (): Promise<number> =>
    Math.max(
      await timeRead(visitor, "/threads"),
      (await timed(() => member.post({ threadId: open, body: "#tag2" })))[1],
    );
  const [before, during]: [number[], number[]] = [[], []];
  for (let round = 0; round < READS; round++) before.push(await others());

  const start = performance.now();
  await admin.send("PATCH", "/forums/large", { access: { read: ["staff"] } });
  while (await isShown());
  const hiding = performance.now() - start;
  const relisting = "select from graphile_worker.jobs where task_identifier = 'relist_audiences'";
  do {
    for (let round = 0; round < 20; round++) during.push(await others());
  } while ((await ask(settings.DATABASE_URL ?? "", relisting)).length > 0);
  console.log(`Relisting took ${((performance.now() - start) / 1000).toFixed(0)} s.\n`);

  const cells = (all: number[]): string[] =>
    [0.5, 0.99, 1].map((share) => percentile(all, share).toFixed(0));
  printTable([
    ["The slower of a read and a reply, ms", "Median", "p99", "Slowest"],
    ["Before closing", ...cells(before)],
    ["While relisting", ...cells(during)],
  ]);
  const slowest = percentile(during, 1);
  return [
    {
      name: `Closing a forum of ${CLOSED_POSTS.toLocaleString("en")} posts hides it in another process`,
      wanted: `within ${MAX_HIDING_MS} ms`,
      measured: `${hiding.toFixed(0)} ms`,
      isMet: hiding <= MAX_HIDING_MS,
    },
    {
      name: "The slowest other request meanwhile",
      wanted: `under ${MAX_WAIT_MS} ms`,
      measured: `${slowest.toFixed(0)} ms`,
      isMet: slowest < MAX_WAIT_MS,
    },
  ];
}
