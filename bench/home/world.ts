// A site with a follow graph and a million posts, written in bulk.
import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { entriesOfFollow } from "@/lib/accounts/relations/entries";
import type { Member } from "@/lib/accounts/viewer";
import { profileList } from "@/lib/content/posts/entries";
import { inboxList } from "@/lib/discovery/feeds/inbox";
import { partitionTimeline } from "@/lib/discovery/feeds/partitions";
import { seededRandom } from "@/lib/lab/demo/random";
import { changeLists } from "@/lib/lists/change-lists";
import { raiseHorizons } from "@/lib/lists/inbox";
import type { Entry } from "@/lib/lists/list";
import { keyOfRow } from "@/lib/lists/sql";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { array, unnestRows, rows, transaction } from "@/lib/platform/postgres/database";
import { DAY_MS } from "@/lib/platform/time";
import { times } from "@/test/content";

export type Edge = [follower: number, followee: number];

export const HISTORY_DAYS = 365;
const POSTS = 1_000_000;
const BATCH = 20_000;

export const memberOf = (id: number): Member => ({
  id: String(id),
  handle: `a${id}`,
  name: "A",
  avatar: null,
  status: "active",
  suspendedFor: null,
  suspendedUntil: null,
  role: "member",
});

/** From a CSV of pairs of numbers, each a follow both ways. Without one, a graph in which the followed gain followers. */
export function loadGraph(path: string | undefined): Edge[] {
  const pairs = path ? readPairs(path) : growPairs(30_000, 8);
  return pairs.flatMap(([a, b]): Edge[] => [
    [a + 1, b + 1],
    [b + 1, a + 1],
  ]);
}

function readPairs(path: string): Edge[] {
  const pairs = [...readFileSync(path, "utf8").matchAll(/^(\d+),(\d+)\r?$/gm)];
  if (pairs.length === 0) throw new Error(`${path} has no line such as "0,1".`);
  return pairs.map(([, a, b]) => [Number(a), Number(b)]);
}

function growPairs(accounts: number, each: number): Edge[] {
  const [random, ends, pairs] = [seededRandom(1), [0], [] as Edge[]];
  for (let account = 1; account < accounts; account++) {
    for (const other of new Set(times(each, () => random.pick(ends)))) {
      pairs.push([account, other]);
      ends.push(account, other);
    }
  }
  return pairs;
}

export async function addAccounts(from: number, to: number): Promise<void> {
  await rows(sql`
    insert into accounts (id, handle, name) select id, 'a' || id, 'A' from generate_series(${from}::int, ${to}::int) as id`);
}

/** A crowd that never reads needs no lists of whom it follows. */
export async function addFollows(edges: Edge[], { isCrowd = false } = {}): Promise<void> {
  const createdAt = new Date();
  for (const batch of chunks(edges, BATCH)) {
    const table = unnestRows(batch, { a: ["bigint", (it) => it[0]], b: ["bigint", (it) => it[1]] });
    await rows(sql`insert into follows select a, b, ${createdAt} from ${table}`);
    const entries = batch.map(([a, b]) =>
      entriesOfFollow({ followerId: String(a), followeeId: String(b), createdAt }),
    );
    await addPlaces(entries.flatMap((both) => (isCrowd ? both.slice(0, 1) : both)));
  }
}

const addPlaces = (add: Entry[]): Promise<void> => transaction(() => changeLists({ add }));

/** Spread evenly over the accounts, and over a year that ends two days ago. Each week has its partition. */
export async function addHistory(accounts: number): Promise<void> {
  const start = Date.now() - (HISTORY_DAYS + 2) * DAY_MS;
  await rows(sql`drop table timeline_earlier, timeline_later`);
  await rows(
    sql`create table timeline_later partition of timeline for values from (minvalue) to (maxvalue)`,
  );
  await rows(
    sql`update settings set value = jsonb_build_object('from', ${start}::bigint) where name = 'timeline'`,
  );
  await partitionTimeline(Date.now());

  await rows(sql`
    insert into posts (id, author_id, ancestors, status, was_public, published_at, body, html)
    select id, 1 + abs(hashint4(id)) % ${accounts}, '{}', 'published', true,
      to_timestamp((${start}::bigint + id * ${(HISTORY_DAYS * DAY_MS) / POSTS}::bigint) / 1000.0), 'A post', '<p>A post</p>'
    from generate_series(1, ${POSTS}::int) as id`);
  await rows(
    sql`insert into timeline select ${keyOfRow(sql`published_at`, sql`id`)}, author_id from posts`,
  );
  await rows(sql`create index plain_pull on posts (author_id, published_at, id)`);

  const all = await rows<{ author: Id; key: string }>(
    sql`select author, encode(key, 'hex') as key from timeline order by author`,
  );
  for (const batch of chunks(all, BATCH))
    await addPlaces(batch.map(({ author, key }) => ({ list: profileList(author), key })));
}

/** As after a visit, at a time when nobody has posted for a day. */
export async function addInboxes(readers: number[]): Promise<void> {
  const ids = array(readers, "bigint");
  await rows(sql`insert into inboxes (account_id, visited_at) select unnest(${ids}), now()`);
  await rows(sql`update follows set watermark = 0 where follower_id = any(${ids})`);
  await transaction(() =>
    raiseHorizons(
      readers.map((id) => inboxList(String(id))),
      Date.now() - DAY_MS,
    ),
  );
}
