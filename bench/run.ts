// What `npm run bench` runs: a long thread on real Postgres and Redis, read over HTTP.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { Redis } from "ioredis";
import { API_PREFIX } from "@/lib/http/router";
import { createClient } from "@/test/client";
import { runDogear, startDogear } from "@/test/dogear";
import { hasPostgres, hasRedis } from "@/test/programs";
import { startPostgres } from "@/test/servers";
import { createStores } from "@/test/stores";
import { measureBrowser } from "./browser";
import { measureCache } from "./cache";
import { importThread } from "./import";
import { measurePages, startOffsetServer } from "./pages";
import { printTargets, type Target } from "./report";

const { values } = parseArgs({ options: { replies: { type: "string", default: "1000000" } } });
const replies = Number(values.replies);

if (!hasPostgres || !hasRedis || !(Number.isInteger(replies) && replies >= 25_000)) {
  console.error("error: This needs Postgres and Redis installed, and --replies of 25000 or more.");
  process.exit(1);
}

const cleanUps: (() => unknown)[] = [];
async function cleanUp(): Promise<void> {
  for (const step of cleanUps.splice(0).reverse()) await step();
}
process.once("SIGINT", () => void cleanUp().then(() => process.exit(130)));

try {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`${cpus().length} x ${cpus()[0]?.model}, ${memory}, Node ${process.version}\n`);

  const postgres = await startPostgres({ shared_buffers: "1GB", max_wal_size: "4GB" });
  cleanUps.push(postgres.stop);
  const { settings, remove } = await createStores(postgres.url, { redis: true });
  cleanUps.push(remove);
  const redis = new Redis(settings.REDIS_URL ?? "");
  cleanUps.push(() => redis.disconnect());

  const targets: Target[] = [await importThread(replies, settings)];

  const dogear = await startDogear([], settings);
  cleanUps.push(dogear.stop);
  const offset = await startOffsetServer(settings);
  cleanUps.push(offset.stop);

  const token = (await runDogear(["token", "writer"], settings)).stdout.trim();
  const writer = createClient(dogear.url, token);
  const [threadId = ""] = await writer.walk("/forums/bench/threads");
  const [api, offsetApi] = [dogear.url + API_PREFIX, offset.url + API_PREFIX];
  const site = { api, offsetApi, threadId, replies, redis, writer };

  targets.push(await measureCache(site), ...(await measurePages(site)));
  targets.push(...(await measureBrowser(`${dogear.url}/t/${threadId}`)));
  if (!printTargets(targets)) process.exitCode = 1;
} finally {
  await cleanUp();
}
