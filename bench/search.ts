// A search of a million posts, in both orders and against a scan of their text.
import { sql } from "drizzle-orm";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { bodyColumn } from "@/lib/content/posts/body";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { indexBacklog } from "@/lib/discovery/search/index-posts";
import { searchPosts } from "@/lib/discovery/search/search-posts";
import { seededRandom } from "@/lib/lab/demo/random";
import { valuesOf } from "@/lib/lists/page";
import { readConfig } from "@/lib/platform/config/config";
import type { Id } from "@/lib/platform/ids/id";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { unnestRows, rows } from "@/lib/platform/postgres/database";
import { openSite } from "@/server/site";
import { times } from "@/test/content";
import { percentile, printTable, timed, type Target } from "./report";
import type { Bench } from "./suite";

const POSTS = 1_000_000;
const BATCH = 500;
const WORDS_PER_POST = 12;
const ROUNDS = 11;
const MIN_SPEED_UP = 20;
const MAX_RELEVANCE_RATIO = 3;
/** One post in this many opens a thread, whose title has its first or its last words. */
const POSTS_PER_THREAD = 20;

/** Each is written into every so many posts, and into no others. */
const SOUGHT = [
  { name: "Rare, English", word: "quokka", every: 100_000, isTarget: true },
  { name: "Rare, Chinese", word: "麒麟", every: 100_000, isTarget: true },
  { name: "One post in 200", word: "badger", every: 200, isTarget: false },
  { name: "Very common, English", word: "today", every: 2, isTarget: false },
  { name: "Very common, Chinese", word: "我们", every: 2, isTarget: false },
];

export async function measureSearch(bench: Bench): Promise<Target[]> {
  const site = await openSite(readConfig(bench.settings));
  bench.defer(site.close);
  const indexing = await addPosts();
  await rows(sql`vacuum analyze`);
  console.log(`Indexed ${Math.round((1000 * POSTS) / indexing)} posts a second.\n`);

  const table = [["First page, p50 ms", "Posts that have it", "Newest", "Relevance", "Scan"]];
  const targets: Target[] = [];
  for (const { name, word, every, isTarget } of SOUGHT) {
    const [searching, ranking, scanning] = await race(word);
    table.push([
      name,
      (POSTS / every).toLocaleString("en"),
      searching.toFixed(1),
      ranking.toFixed(1),
      scanning.toFixed(1),
    ]);
    targets.push({
      name: `${name}: by relevance against newest first`,
      wanted: `at most ${MAX_RELEVANCE_RATIO} times`,
      measured: `${(ranking / searching).toFixed(2)} times`,
      isMet: ranking / searching <= MAX_RELEVANCE_RATIO,
    });
    if (!isTarget) continue;
    targets.push({
      name: `${name}: a search against a scan`,
      wanted: `at least ${MIN_SPEED_UP} times faster`,
      measured: `${(scanning / searching).toFixed(0)} times`,
      isMet: scanning / searching >= MIN_SPEED_UP,
    });
  }
  printTable(table);
  return targets;
}

const spell = (number: number): string =>
  number.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit)));

/** Half are in each language. Gives the milliseconds that indexing took. */
async function addPosts(): Promise<number> {
  const random = seededRandom(1);
  // Each word is used in inverse proportion to its rank, as in real text.
  const rank = (count: number): number => Math.floor(count ** (random.below(1e6) / 1e6));
  const english = (): string => `${spell(rank(50_000))}x `;
  const chinese = (): string => String.fromCodePoint(0x4e00 + rank(3000), 0x4e00 + rank(3000));
  const bodyOf = (id: number): string =>
    times(WORDS_PER_POST, random.below(2) ? english : chinese).join("") +
    SOUGHT.map(({ word, every }) => (id % every === 0 ? ` ${word}` : "")).join("");

  await rows(sql`insert into accounts (id, handle, name) values (1, 'writer', 'Writer')`);
  await rows(
    sql`insert into forums (id, slug, name, description, created_at) values (1, 'all', 'All', '', now())`,
  );
  let milliseconds = 0;
  for (let from = 1; from <= POSTS; from += BATCH) {
    const ids = times(BATCH, (at) => from + at);
    await rows(sql`
      insert into posts (id, author_id, ancestors, status, was_public, published_at, body, html)
      select id, 1, '{}', 'published', true, to_timestamp(1700000000 + id), body, '<p>' || body || '</p>'
      from ${unnestRows(ids, { id: ["bigint", (id) => id], body: ["text", bodyOf] })}`);
    await rows(sql`
      insert into threads (id, forum_id, author_id, title, published_at)
      select id, 1, 1, case when id % 3 = 0 then right(${bodyColumn}, 30) else left(${bodyColumn}, 30) end, published_at from posts
      where id between ${from} and ${from + BATCH - 1} and id % ${POSTS_PER_THREAD} = 0`);
    milliseconds += (await timed(() => indexBacklog.run({ ids: ids.map(String) })))[1];
  }
  return milliseconds;
}

async function race(q: string): Promise<[searching: number, ranking: number, scanning: number]> {
  const [searching, ranking, scanning]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    const [{ page }, searched] = await timed(() => searchPosts.read(ANONYMOUS, { q }));
    const [truth, scanned] = await timed(() => scan(q));
    if (truth.length === 0 || page.items.map(({ id }) => id).join() !== truth.join())
      throw new Error(`The search for ${q} and the scan found different posts.`);
    const [best, ranked] = await timed(() =>
      searchPosts.read(ANONYMOUS, { q, order: "relevance" }),
    );
    if (best.page.items.length !== truth.length)
      throw new Error(`The two orders found different numbers of posts for ${q}.`);
    ranking.push(ranked);
    searching.push(searched);
    scanning.push(scanned);
  }
  return [percentile(searching, 0.5), percentile(ranking, 0.5), percentile(scanning, 0.5)];
}

/** At its cheapest: it minds case, and stops once it has a page. */
async function scan(word: string): Promise<Id[]> {
  const found = await rows<{ id: Id }>(sql`
    select id from posts where html like ${`%${word}%`} order by id desc limit ${DEFAULT_PAGE_SIZE}`);
  const slots = await presentPosts(
    ANONYMOUS,
    found.map(({ id }) => id),
  );
  return valuesOf(slots).map(({ id }) => id);
}
