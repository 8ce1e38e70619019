// What `npm run chaos` runs.
import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { PostView } from "@/lib/content/posts/view";
import { seededRandom } from "@/lib/lab/demo/random";
import type { Page } from "@/lib/lists/page";
import { messageOf } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { createClient, type Client } from "../client";
import { makeThread } from "../content";
import { runDogear, tokensFor } from "../dogear";
import { readMetric } from "../metrics";
import { ask } from "../postgres";
import { hasCitus, hasPostgres, hasRedis, NO_CITUS } from "../programs";
import { fail } from "../runners";
import { balance, type Balancer } from "./balancer";
import { chooseCitusFaults, chooseFaults, type Fault } from "./faults";
import { startFleet, waitForRecovery, waitUntil, type Fleet } from "./fleet";
import { findBreaches } from "./judge";
import type { Member } from "./member";
import { read, write, type Stage } from "./people";

const LOG_FILE = "test-results/chaos.log";
/** A little more than a slice. */
const REPLIES = 4900;
/** Longer than a replica may lag. */
const FAULT_MS = 1500;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    short: { type: "boolean", default: false },
    citus: { type: "boolean", default: false },
  },
});
const seed = Number(values.seed);
if (!Number.isInteger(seed)) fail("--seed must be a whole number.");
if (!hasPostgres || !hasRedis) fail("This needs Postgres and Redis installed.");
if (values.citus && !hasCitus) fail(NO_CITUS);

async function play(fleet: Fleet): Promise<void> {
  const apps = fleet.members.filter(({ role }) => role === "app");
  const balancer = balance(apps, seededRandom(seed));
  const tokens = await tokensFor(fleet.settings, "ada", "bo", "cy", "--role", "admin");
  const clientOf = (token?: string): Client => createClient("http://site", token, balancer.send);
  const writers = tokens.map(clientOf);
  const [admin = clientOf()] = writers;

  const thread = await makeThread(admin, REPLIES);
  const stage: Stage = { thread, isOver: false, added: new Map(), deleted: new Map(), walks: [] };
  const people = Promise.all([
    ...writers.map((client, at) => write(client, stage, seededRandom(seed + 1 + at))),
    ...[admin, clientOf()].map((client, at) => read(client, stage, seededRandom(seed - 1 - at))),
  ]);
  async function strikeAll(): Promise<void> {
    await waitForRecovery(fleet);
    const faults = values.citus
      ? chooseCitusFaults(fleet)
      : chooseFaults(fleet.members, seededRandom(seed), values.short);
    for (const fault of faults) await endure(fault, fleet, balancer);
    await expectAllInUse(fleet, balancer);
    stage.isOver = true;
  }
  await Promise.all([people, strikeAll()]);

  const breaches = findBreaches(stage, await readWhole(admin, thread.path));
  if (breaches.length > 0) throw new Error([...new Set(breaches)].join("\n"));
  const { added, deleted, walks } = stage;
  console.log(
    `\n${added.size} posts and ${deleted.size} deletions were acknowledged, and each is there once.`,
  );
  console.log(`${walks.length} walks through the thread had no repeat and no gap.`);
  await check(fleet);
}

/** Without the primary or a Citus worker, calls are refused. Without an app, the other answers. Nothing else may show. */
async function endure(
  { name, role, begin }: Fault,
  fleet: Fleet,
  balancer: Balancer,
): Promise<void> {
  const met = balancer.count();
  const end = await begin();
  const before = { ...met };
  await sleep(FAULT_MS);
  // A frozen process may hold a lock that every writer needs, or be what every caller waits for.
  const isOutage = role === "primary" || role === "citus worker";
  if (isOutage) await waitUntil(`calls are refused (${name})`, () => met.refused > before.refused);
  else if (role !== "app")
    await waitUntil(`pages are served (${name})`, () => met.reads > before.reads);
  await end();
  await waitForRecovery(fleet);

  const { reads, writes, refused, unanswered, slowestMs } = met;
  const calls = `${reads} reads, ${writes} writes, ${refused} refused, ${unanswered} unanswered`;
  console.log(`${name.padEnd(20)} ${calls}, slowest ${slowestMs.toFixed(0)} ms`);
  if (role !== "app" && unanswered > 0) throw new Error("An app did not answer.");
  if (role !== "app" && !isOutage && refused > 0) throw new Error("The site stopped serving.");
  const after = balancer.count();
  await waitUntil("all is as before", () => after.reads > 0 && after.writes > 0);
}

/** Or else the round would have shown nothing about them. */
async function expectAllInUse({ metricsPorts }: Fleet, balancer: Balancer): Promise<void> {
  const fromReplica = (): Promise<number> =>
    readMetric(metricsPorts[0] ?? 0, 'dogear_pinned_reads_total{server="replica"}');
  const [redis, replica] = [balancer.pagesFromRedis(), await fromReplica()];
  if (!values.citus)
    await waitUntil("the replica serves a page", async () => (await fromReplica()) > replica);
  await waitUntil("Redis serves a page", () => balancer.pagesFromRedis() > redis);
}

async function readWhole(client: Client, path: string): Promise<Map<Id, string>> {
  const posts = new Map<Id, string>();
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page: Page<PostView> = await client.get(path, { limit: 200, cursor });
    for (const item of page.items) posts.set(item.id, item.state === "live" ? item.value.html : "");
    cursor = page.next;
  }
  return posts;
}

/** A killed worker's jobs are handed back once its lease has run out, which takes a minute or two. */
async function check({ settings }: Fleet): Promise<void> {
  const pending = `select from events union all select from count_changes
    union all select from graphile_worker.jobs where run_at < now() + interval '10 minutes' limit 1`;
  const isIdle = async (): Promise<boolean> =>
    (await ask(settings.DATABASE_URL ?? "", pending)).length === 0;
  await waitUntil("every job has run", isIdle);
  const { status, stdout, stderr } = await runDogear(["check"], settings);
  if (status !== 0) throw new Error(stdout + stderr);
  console.log(stdout + stderr);
}

const members: Member[] = [];
async function finish(status: number): Promise<never> {
  for (const member of members.toReversed()) await member.kill();
  for (const member of members) member.remove();
  process.exit(status);
}

process.once("SIGINT", () => void finish(130));
mkdirSync("test-results", { recursive: true });
console.log(`Seed ${seed}. The processes log to ${LOG_FILE}.\n`);
try {
  await play(await startFleet(members, LOG_FILE, values));
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  await finish(1);
}
await finish(0);
