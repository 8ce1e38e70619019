// What `npm run bench` runs: each suite on a site of its own, on real Postgres and Redis.
import { existsSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { hasPostgres, hasRedis } from "@/test/programs";
import { fail } from "@/test/runners";
import { startPostgres } from "@/test/postgres";
import { measureAudiences } from "./audiences";
import { measureCaches } from "./caches";
import { measureCitus } from "./citus";
import { measureComments } from "./comments";
import { measureDiscourse } from "./discourse";
import { measureHome } from "./home/home";
import { measureImports } from "./imports";
import { measureLikes } from "./likes";
import { measureOverload } from "./overload";
import { measurePages } from "./pages/pages";
import { measureRanks } from "./ranks";
import { printTargets, type Target } from "./report";
import { measureSearch } from "./search";
import { measureSockets } from "./sockets";
import { measureStalls } from "./stalls/stalls";
import { cleanUp, defer, POSTGRES_SETTINGS, runSuite, type Suite } from "./suite";
import { pace } from "./thread/load";
import { measureThread } from "./thread/thread";

const { values, positionals } = parseArgs({
  options: {
    quick: { type: "boolean", default: false },
    replies: { type: "string" },
    posts: { type: "string", default: "1000000" },
    entries: { type: "string", default: "100000" },
    minutes: { type: "string", default: "10" },
    graph: { type: "string" },
    chart: { type: "string" },
    against: { type: "string" },
  },
  allowPositionals: true,
});
const { quick: isQuick } = values;
if (isQuick) Object.assign(pace, { rounds: 3, seconds: 2 });
const replies = Number(values.replies ?? (isQuick ? 100_000 : 1_000_000));
const posts = Number(values.posts);
const [entries, minutes] = [Number(values.entries), Number(values.minutes)];
// npm runs a script in the package's folder, and says where it was called from.
const against = values.against && resolve(process.env.INIT_CWD ?? "", values.against);

const SUITES: Record<string, Suite> = {
  thread: (bench) => measureThread(bench, { replies, minutes, chart: values.chart, isQuick }),
  pages: (bench) => measurePages(bench, { replies, against }),
  caches: (bench) => measureCaches(bench, entries),
  audiences: measureAudiences,
  likes: measureLikes,
  ranks: measureRanks,
  home: (bench) => measureHome(bench, values.graph),
  comments: measureComments,
  search: measureSearch,
  sockets: measureSockets,
  overload: measureOverload,
  stalls: measureStalls,
  discourse: measureDiscourse,
  imports: (bench) => measureImports(bench, posts),
  citus: (bench) => measureCitus(bench, against),
};

if (!hasPostgres || !hasRedis) fail("This needs Postgres and Redis installed.");
if (!(Number.isInteger(replies) && replies >= 25_000)) fail("--replies must be 25000 or more.");
if (!(Number.isInteger(posts / 10) && posts >= 10_000))
  fail("--posts must be 10000 or more, in tens.");
if (!(Number.isInteger(entries) && entries >= 5000)) fail("--entries must be 5000 or more.");
if (!(minutes > 0)) fail("--minutes must be above 0.");
if (against && !["dist/cli.js", ".next/BUILD_ID"].every((it) => existsSync(join(against, it))))
  fail("--against must be the folder of a checkout that has been built.");
const names = Object.keys(SUITES);
const chosen = (positionals.length > 0 ? positionals : isQuick ? ["thread"] : names).map(
  (name) => SUITES[name] ?? fail(`There is no suite "${name}", only: ${names.join(", ")}.`),
);

process.once("SIGINT", () => void cleanUp().then(() => process.exit(130)));
try {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`${cpus().length} x ${cpus()[0]?.model}, ${memory}, Node ${process.version}\n`);
  const postgres = await startPostgres(POSTGRES_SETTINGS);
  defer(postgres.stop);

  const targets: Target[] = [];
  for (const suite of chosen) targets.push(...(await runSuite(suite, postgres.url)));
  if (targets.length > 0 && !printTargets(targets)) process.exitCode = 1;
} finally {
  await cleanUp();
}
