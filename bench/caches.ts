// What each cache gains: the same read with it and without it, taking turns.
import { randomInt, randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { digestOfToken, issueTokens } from "@/lib/accounts/api-tokens";
import { findCachedHolder } from "@/lib/accounts/credential-cache";
import { findHolder, type Holder } from "@/lib/accounts/credentials";
import { issueShortToken, readShortToken, verified } from "@/lib/accounts/short-tokens";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { forgetForumLinks, listForumLinks } from "@/lib/content/forums/forum-links";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-for-site";
import { renderSiteText } from "@/lib/content/markdown/site-texts";
import { htmlInProcess } from "@/lib/content/posts/html-cache";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { recommendedPosts, refreshed } from "@/lib/discovery/feeds/recommended";
import { countActivity, getActivity } from "@/lib/discovery/figures/activity";
import { countFigures, siteFigures } from "@/lib/discovery/figures/site-figures";
import { boardAt } from "@/lib/discovery/leaderboards/boards";
import { getLeaderboard, getRank } from "@/lib/discovery/leaderboards/get-leaderboard";
import { catchUp, mirrorOf } from "@/lib/discovery/leaderboards/mirror";
import { addPoints } from "@/lib/discovery/leaderboards/points";
import { hoursOfSlices } from "@/lib/lists/calendar";
import { changeLists } from "@/lib/lists/change-lists";
import { directories } from "@/lib/lists/directory";
import { namedList } from "@/lib/lists/list";
import { readKeys } from "@/lib/lists/read-keys";
import { fillsSettled } from "@/lib/lists/slice-cache";
import { tuning } from "@/lib/lists/tuning";
import { readConfig } from "@/lib/platform/config/config";
import { found } from "@/lib/platform/errors";
import { makeKey } from "@/lib/platform/ids/key";
import { attachWorker } from "@/lib/platform/ids/new-id";
import { runDueJobs } from "@/lib/platform/jobs/worker";
import { rows, transaction } from "@/lib/platform/postgres/database";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { setting } from "@/lib/platform/postgres/settings";
import { vacuum } from "@/lib/platform/postgres/vacuum";
import { runtime } from "@/lib/platform/process/runtime";
import { findWords } from "@/lib/content/words/find-words";
import { site } from "@/lib/site/site";
import { jobs } from "@/server/jobs";
import { openSite } from "@/server/site";
import { actAs } from "@/test/api";
import { addLikes, addPosts, times } from "@/test/content";
import { percentile, printTable, timed, type Target } from "./report";
import type { Bench } from "./suite";

const MAX_ROUNDS = 500;
const MAX_MS_A_ROW = 4000;

type Read = () => Promise<unknown>;

interface Row {
  name: string;
  read: Read;
  /** Makes the next read miss. It is not timed. */
  forget?: () => void;
  /** The way to read without the cache, if that is another call. */
  uncached?: Read;
}

export async function measureCaches(bench: Bench, size: number): Promise<Target[]> {
  const { close } = await openSite(readConfig(bench.settings));
  bench.defer(close);
  const digest = digestOfToken((await issueTokens(["reader"]))[0] ?? "");
  const holder = found(await findHolder("token", digest), "token");
  const all = [
    ...(await postRows(holder)),
    ...(await listRows(size)),
    ...(await leaderboardRows(size)),
    ...(await requestRows(holder, digest)),
  ];
  await vacuum();

  const table = [["Cache: queries, p50 ms", "With", "Without", "Gain"]];
  for (const row of all) table.push(await measure(row));
  printTable(table);
  return [];
}

async function measure({ name, read, forget, uncached = read }: Row): Promise<string[]> {
  const [hits, misses] = [newSamples(), newSamples()];
  const end = performance.now() + MAX_MS_A_ROW;
  for (let round = 0; round < MAX_ROUNDS && performance.now() < end; round++) {
    // Each way is timed on its second run, so that neither pays for the switch from the other.
    await read();
    await fillsSettled();
    await hits.take(read);
    await uncached();
    forget?.();
    await misses.take(uncached);
  }
  const gain = `${(misses.median() / hits.median()).toFixed(2)} times`;
  return [name, hits.describe(), misses.describe(), gain];
}

function newSamples(): { take(read: Read): Promise<void>; median(): number; describe(): string } {
  const [durations, counts]: [number[], number[]] = [[], []];
  const median = (): number => percentile(durations, 0.5);
  async function take(read: Read): Promise<void> {
    const { result, queries } = await recordQueries(() => timed(read));
    durations.push(result[1]);
    counts.push(queries.length);
  }
  return { take, median, describe: () => `${percentile(counts, 0.5)}, ${median().toFixed(3)}` };
}

function withoutRedis(read: Read): Read {
  return () => {
    const { redis } = runtime();
    runtime().redis = undefined;
    return read().finally(() => (runtime().redis = redis));
  };
}

async function postRows({ member }: Holder): Promise<Row[]> {
  const admin = await actAs("admin", "admin");
  const publishedAt = new Date().toISOString();
  const add = (count: number, body: () => string): Promise<string[]> =>
    addPosts(
      admin,
      times(count, (at) => ({ author: `author_${at}`, body: body(), publishedAt })),
    );
  const short = await add(200, () => "Short");
  // Words that repeat, because Postgres compresses a long post as it would compress prose.
  const words = times(500, () => randomUUID().slice(0, 8));
  const long = await add(20, () => times(1000, () => words[randomInt(words.length)]).join(" "));
  for (const id of short.slice(0, 20)) await addLikes(admin, id, ["author_0"]);
  await runDueJobs(jobs, attachWorker);

  const page = (): Promise<unknown> => presentPosts(ANONYMOUS, long);
  const pageInNewProcess = (): Promise<unknown> => (htmlInProcess.reset(), page());
  const fromPostgres = withoutRedis(pageInNewProcess);
  return [
    { name: "HTML in the process: 20 posts of 9 kB", read: page, uncached: fromPostgres },
    { name: "HTML in Redis: the same", read: pageInNewProcess, uncached: fromPostgres },
    {
      name: "Recommended: a page, from 220 posts",
      read: () => recommendedPosts.read(member, {}),
      forget: () => refreshed().clear(),
    },
  ];
}

async function listRows(size: number): Promise<Row[]> {
  tuning().quietMs = 0;
  const list = namedList("bench:caches");
  const start = Date.UTC(2024, 0, 1);
  const add = times(size, (at) => ({ list, key: makeKey(start + at * 60_000, String(at + 1)) }));
  await transaction(() => changeLists({ add }));

  // Page 60 is a quarter of the way into a slice, which is the average distance from its nearer end.
  const query = { order: "oldest", limit: 20, page: 60 } as const;
  const read = (): Promise<unknown> => readKeys({ list }, query);
  return [
    { name: "Directories: a page's keys", read, forget: () => directories().clear() },
    { name: "Slices: the same", read, uncached: withoutRedis(read) },
    {
      name: "Calendar hours: the same, with a calendar",
      read: () => readKeys({ list }, { ...query, calendar: 0 }),
      forget: () => hoursOfSlices().clear(),
    },
  ];
}

async function leaderboardRows(size: number): Promise<Row[]> {
  await rows(sql`
    insert into accounts (id, handle, name)
    select id, 'a' || id, 'A' from generate_series(1, ${size}::int) as id`);
  const at = new Date();
  const board = boardAt("all", at);
  const awards = times(size, (index) => {
    const delta = Math.floor(20 * (size / (index + 1)) ** (1 / 1.2));
    return { board: board.name, account: String(index + 1), delta, at };
  });
  await transaction(() => addPoints(awards));
  if (!(await catchUp(await mirrorOf(board), Infinity)))
    throw new Error("Redis did not take the board.");

  const top = (): Promise<unknown> => getLeaderboard(ANONYMOUS, { period: "all", limit: 100 });
  const rank = (): Promise<unknown> => getRank(board, String(Math.floor(size / 2)));
  return [
    { name: "Leaderboards: the top 100", read: top, uncached: withoutRedis(top) },
    { name: "Leaderboards: a rank in the middle", read: rank, uncached: withoutRedis(rank) },
  ];
}

async function requestRows(holder: Holder, digest: string): Promise<Row[]> {
  const { token } = await issueShortToken(holder);
  const terms = "A *sentence* of the terms.\n\n".repeat(360);
  const words = times(1000, (at) => `listed phrase ${at}`);
  return [
    {
      name: "Credentials: an API token",
      read: () => findCachedHolder("token", digest),
      uncached: () => findHolder("token", digest),
    },
    {
      name: "Verified tokens: a short token",
      read: () => readShortToken(token),
      forget: () => verified().clear(),
    },
    {
      name: "Preferences: the site's",
      read: () => site.read(),
      uncached: () => setting("site").read(),
    },
    { name: "Forum links", read: () => listForumLinks(ANONYMOUS), forget: forgetForumLinks },
    { name: "Site figures", read: siteFigures, uncached: countFigures },
    { name: "Activity", read: getActivity, uncached: () => countActivity() },
    {
      name: "Site texts: a page of 10 kB",
      read: () => renderSiteText(terms),
      uncached: () => renderWithoutBlocking(terms, "site"),
    },
    {
      name: "Word tree: a post against 1,000 phrases",
      read: () => findWords(words, ["A short post"]),
      uncached: () => findWords([...words, randomUUID()], ["A short post"]),
    },
  ];
}
