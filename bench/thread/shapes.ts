// Lists of other sizes and pasts. They hold the thread's posts, and are read through the usual routes.
import { sql } from "drizzle-orm";
import { ensureAccounts } from "@/lib/accounts/create-accounts";
import { getAccount } from "@/lib/accounts/find-account";
import { hotProfileList, threadList } from "@/lib/content/posts/entries";
import { API_PREFIX } from "@/lib/http/router";
import { changeLists } from "@/lib/lists/change-lists";
import type { List, Entry } from "@/lib/lists/list";
import { takeMergedPin } from "@/lib/lists/merged-pins";
import { cutSlices } from "@/lib/lists/slices";
import { encodePin } from "@/lib/lists/tokens";
import { tuning } from "@/lib/lists/tuning";
import type { Id } from "@/lib/platform/ids/id";
import { LOWEST_KEY, makeKey } from "@/lib/platform/ids/key";
import { newId } from "@/lib/platform/ids/new-id";
import { rows, transaction, tx } from "@/lib/platform/postgres/database";
import { times } from "@/test/content";
import type { Target } from "../report";
import { anyPage, lastFullPage, pageCall, threadPath, UNCACHED, type BenchSite } from "./calls";
import type { Call } from "./connection";
import { compareCalls } from "./load";
import { timeTarget, timeTargets } from "./targets";
import { warmList, warmPage } from "./warm";

const SHORT = 10_000;
const DELETED_ONE_IN = 100;
const RANKED = 1000;
const MOVES = 180_000;
const CHANGES_PER_WRITE = 100;

export async function measureShapes(site: BenchSite): Promise<Target[]> {
  await rows(sql`
    create table numbered as
    select row_number() over (order by key) as number, item from entries
    where list = ${threadList(site.threadId).id} order by key limit ${site.replies}`);
  const numbered = await rows<{ item: Id }>(sql`select item from numbered order by number`);
  const ids = numbered.map(({ item }) => item);
  return [
    await measureRanked(site, ids),
    await measureOldPin(site, ids),
    ...(await measureLong(site)),
  ];
}

/** The posts over and over, written straight into the tables. Gives the thread's id. */
async function copyThread({ replies }: BenchSite, size: number): Promise<Id> {
  const id = newId();
  const list = threadList(id);
  const laps = Math.ceil(size / replies);
  await transaction(async () => {
    await tx().execute(sql`
      insert into entries (list, item, added, key, late)
      select ${list.id}, item, lap, substring(int8send(position) from 3) || int8send(item), false
      from generate_series(1, ${laps}::int) as lap, numbered,
        lateral (select (lap - 1) * ${replies}::bigint + number as position) as slot
      where position <= ${size} order by position`);
    await tx().execute(sql`
      insert into lists (id, name, version, size, high)
      select ${list.id}, ${list.name}, ${laps}, ${size}, key from entries
      where list = ${list.id} and removed is null order by key desc limit 1`);
    await cutSlices({ list: list.id, head: LOWEST_KEY, size }, tuning().sliceSize);
  });
  await rows(sql`vacuum analyze entries, slices`);
  return id;
}

async function measureLong(site: BenchSite): Promise<Target[]> {
  const { origin, replies } = site;
  await site.redis.flushall();
  async function lastPageOf(size: number): Promise<() => Call> {
    const list = threadPath(await copyThread(site, size));
    await warmPage(origin + list, lastFullPage(size));
    const numberAt = (position: number): number => ((position - 1) % replies) + 1;
    return () =>
      pageCall(list, lastFullPage(size), { headers: UNCACHED, numberAt, source: "redis" });
  }
  const size = 10 * replies;
  const ways = { long: await lastPageOf(size), short: await lastPageOf(SHORT) };
  const { long, short } = await compareCalls(origin, ways);
  const name = `The last page of ${size.toLocaleString("en")}, against of ${SHORT.toLocaleString("en")}`;
  return timeTargets(name, long, short, 1.3);
}

/** The deletions are spread evenly, so that no slice is as the old pin had it. */
async function measureOldPin(site: BenchSite, ids: Id[]): Promise<Target> {
  const { origin, replies } = site;
  const id = await copyThread(site, replies);
  const list = threadList(id);
  const oldPin = encodePin(await takeMergedPin(list));

  const deletions = Math.floor(replies / DELETED_ONE_IN);
  for (let done = 0; done < deletions; done += CHANGES_PER_WRITE) {
    const remove = times(Math.min(CHANGES_PER_WRITE, deletions - done), (at) => {
      const position = (done + at + 1) * DELETED_ONE_IN;
      return { list, key: makeKey(position, ids[position - 1] ?? "") };
    });
    const add = times(10 * remove.length, () => ({ list, key: makeKey(Date.now(), newId()) }));
    await transaction(() => changeLists({ remove, add }));
  }
  await rows(sql`vacuum analyze entries, slices`);

  const kept = replies - deletions;
  await site.redis.flushall();
  await warmList(origin + threadPath(id), kept);
  const numberAt = (position: number): number =>
    position + Math.floor((position - 1) / (DELETED_ONE_IN - 1));
  const { old, fresh } = await compareCalls(origin, {
    old: () => pageCall(`${threadPath(id)}pin=${oldPin}&`, anyPage(replies)),
    fresh: () => pageCall(threadPath(id), anyPage(kept), { numberAt }),
  });
  const age = `${(10 * deletions).toLocaleString("en")} appends and ${deletions.toLocaleString("en")} deletions`;
  return timeTarget(`A pin that is ${age} old, against a fresh one`, old.p50, fresh.p50, 1.5);
}

/** An item moves before each read, as in a list that is in use, so no cache has its version. */
async function measureRanked({ origin }: BenchSite, ids: Id[]): Promise<Target> {
  async function afterMoves(handle: string, moves: number): Promise<() => Promise<Call>> {
    await transaction(() => ensureAccounts([{ handle, name: handle }]));
    const move = moverOf(hotProfileList((await getAccount(handle)).id), ids);
    await move(RANKED);
    for (let done = 0; done < moves; done += CHANGES_PER_WRITE) await move(CHANGES_PER_WRITE);
    const list = `${API_PREFIX}/users/${handle}/posts?order=hot&`;
    return () => move(1).then(() => pageCall(list, anyPage(RANKED), { headers: UNCACHED }));
  }
  const ways = { moved: await afterMoves("moved", MOVES), fresh: await afterMoves("fresh", 0) };
  const { moved, fresh } = await compareCalls(origin, ways, 100);
  const name = `A ranked list after ${MOVES.toLocaleString("en")} moves, against fresh`;
  return timeTarget(name, moved.p50, fresh.p50, 2);
}

/** Each item in turn gains a point. None passes another, so the old keys lie among the new. */
function moverOf(list: List, ids: Id[]): (count: number) => Promise<void> {
  let moves = 0;
  function nextPlace(): Entry {
    const [lap, rank] = [Math.floor(moves / RANKED), moves++ % RANKED];
    return { list, key: makeKey((RANKED - rank) * RANKED + lap, ids[rank] ?? "") };
  }
  return (count) => {
    const entries = times(count, nextPlace);
    return transaction(() => changeLists({ remove: entries, add: entries }));
  };
}
