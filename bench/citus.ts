// The same calls to a site on one Postgres, to one on a Citus cluster, and to another checkout.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { API_PREFIX } from "@/lib/http/router";
import { distributeSite, prepareCitus } from "@/test/citus/cluster";
import { createClient } from "@/test/client";
import { makeProfile, makeThread, times } from "@/test/content";
import { DOGEAR, environmentWith, startDogear, type Settings } from "@/test/dogear";
import { hasCitus, NO_CITUS } from "@/test/programs";
import { startMachine } from "@/test/servers";
import { createStores } from "@/test/stores";
import { printTable, timed, type Target } from "./report";
import { POSTGRES_SETTINGS, type Bench } from "./suite";
import { anyPage, asMember, pageCall, replyCall, threadPath, UNCACHED } from "./thread/calls";
import { importThread } from "./thread/import";
import { compare, runLoad, type Load } from "./thread/load";
import { timeTarget } from "./thread/targets";
import { WRITERS } from "./thread/writes";

const REPLIES = 25_000;
const THREADS = 20;
const SECONDS_IN_ROUND = 1;
const MAX_SLOWDOWN = 1.1;
const [OURS, OTHER] = ["One Postgres", "The other checkout"];

interface Site {
  importMs: number;
  loads: Record<string, Load>;
}

export async function measureCitus(bench: Bench, against: string | undefined): Promise<Target[]> {
  if (!hasCitus) console.log(`${NO_CITUS}\n`);
  if (!hasCitus && !against) return [];
  const ours = await startSite(bench, bench.settings);
  const sites = new Map([[OURS, ours]]);
  if (hasCitus) sites.set("Citus", await startSite(bench, await startCluster(bench)));
  if (against) {
    const settings = await newSite(bench, bench.postgresUrl);
    sites.set(OTHER, await startSite(bench, settings, join(against, "bin/dogear.js")));
  }

  const imports = [...sites].map(([name, site]) => [name, site.importMs / REPLIES] as const);
  const figures = new Map([["An imported reply", new Map(imports)]]);
  for (const call of Object.keys(ours.loads)) {
    const ways = [...sites].map(
      ([name, { loads }]) => [name, () => runLoad(loads[call] as Load, SECONDS_IN_ROUND)] as const,
    );
    const results = Object.entries(await compare(Object.fromEntries(ways)));
    figures.set(call, new Map(results.map(([name, { rate }]) => [name, 1000 / rate])));
  }

  printTable([
    ["ms for each", ...sites.keys()],
    ...[...figures].map(([call, all]) => [call, ...[...all.values()].map((ms) => ms.toFixed(2))]),
  ]);
  return [...(against ? figures : [])].map(([call, all]) =>
    timeTarget(
      `${call}, against the other checkout`,
      all.get(OURS) ?? NaN,
      all.get(OTHER) ?? NaN,
      MAX_SLOWDOWN,
    ),
  );
}

async function newSite({ defer }: Bench, postgresUrl: string): Promise<Settings> {
  const { settings, remove } = await createStores(postgresUrl, { redis: true });
  defer(remove);
  return settings;
}

/** With Citus's own default for the number of shards. */
async function startCluster(bench: Bench): Promise<Settings> {
  const urls: string[] = [];
  for (const machine of await prepareCitus(2, {
    ...POSTGRES_SETTINGS,
    "citus.shard_count": "32",
  })) {
    const server = await startMachine(machine, "SIGINT");
    bench.defer(server.stop);
    urls.push(server.url);
  }
  const [coordinator = "", ...workers] = urls;
  const settings = await newSite(bench, coordinator);
  await distributeSite(settings, workers);
  return settings;
}

async function startSite({ defer }: Bench, settings: Settings, command = DOGEAR): Promise<Site> {
  const [, importMs] = await timed(() => importThread(REPLIES, settings, command));
  const args = [command, "token", "--role", "admin", ...times(WRITERS, (at) => `member${at}`)];
  const env = environmentWith(settings);
  const tokens = execFileSync(process.execPath, args, { env, encoding: "utf8" }).split("\n");
  const { url: origin, stop } = await startDogear([], settings, command);
  defer(stop);

  const member = createClient(origin, tokens[0]);
  const [long = ""] = await member.walk("/forums/bench/threads");
  const threads: string[] = [];
  while (threads.length < THREADS) {
    const { id, ids } = await makeThread(member, 5, { forum: "talk" });
    await member.send("PUT", `/threads/${id}/watch`);
    await member.send("PUT", `/users/${(await makeProfile(member, 5)).handle}/follow`);
    threads.push(`${id}:${ids[1]}`);
  }

  const load = (next: Load["next"], connections = 1): Load => ({ origin, connections, next });
  const get = (path: string, text: string): Load =>
    load(() => ({
      path: API_PREFIX + path,
      headers: asMember(tokens[0]),
      check(body) {
        if (!body.includes(text)) throw new Error(`${path} gave: ${body.toString("utf8", 0, 500)}`);
      },
    }));
  const page = (headers: Record<string, string>): Load =>
    load(() => pageCall(threadPath(long), anyPage(REPLIES), { headers }));
  const loads = {
    "A random page of a thread, for a visitor": page(UNCACHED),
    "The same, for a member": page(asMember(tokens[0])),
    "A forum's 20 threads": get("/forums/talk/threads", `"position":${THREADS}`),
    "Unread counts of 20 threads": get(`/unread?threads=${threads.join()}`, '"count":6'),
    "Home, with 20 follows": get("/home", '"state":"live"'),
    "A reply": load(() => replyCall(long, tokens[0])),
    [`A reply, from ${WRITERS} writers at once`]: load(
      (at) => replyCall(long, tokens[at]),
      WRITERS,
    ),
  };
  return { importMs, loads };
}
