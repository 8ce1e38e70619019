import { sql } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { makeKey } from "@/lib/platform/ids/key";
import { newId } from "@/lib/platform/ids/new-id";
import { rows, transaction } from "@/lib/platform/postgres/database";
import { arrivalsBetween, expectEveryReading, follow, keysOf, read } from "@/test/list-model";
import { hasRedis } from "@/test/programs";
import { flushRedis, forgetDirectories, setUpSite } from "@/test/site";
import { changeLists, replaceEntries } from "./change-lists";
import { findWrongCachedSlices } from "./check/check-cache";
import { findWrongSlices } from "./check/check-slices";
import { forAudience, namedList } from "./list";
import { keysOfSlices } from "./merged-ranks";
import { fillsSettled } from "./slice-cache";

const SEED = Number(process.env.SEED ?? 1);
const SLICE_SIZE = 3;

// Times are drawn from a narrow range, so that many entries share one.
const change = fc.oneof(
  { weight: 4, arbitrary: fc.record({ kind: fc.constant("append"), step: fc.nat(1) }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant("backdate"), time: fc.nat(6) }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant("delete"), pick: fc.nat(99) }) },
  {
    weight: 2,
    arbitrary: fc.record({ kind: fc.constant("rescore"), pick: fc.nat(99), time: fc.nat(9) }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("restore"), pick: fc.nat(99) }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("clear"), pick: fc.nat(99) }) },
);

const step = fc.record({
  changes: fc.array(change, { minLength: 1, maxLength: 7, size: "max" }),
  flush: fc.constantFrom("nothing", "nothing", "redis", "process"),
  limit: fc.integer({ min: 1, max: 7 }),
  order: fc.constantFrom("oldest", "newest"),
});

/** Applies one batch to the list and to a copy of the last moment. */
async function write(list, last, changes) {
  const moment = { state: new Map(last.state), departed: new Map(last.departed), top: last.top };
  const touched = new Set();
  const pickFrom = (items, pick, count = 1) =>
    [...items]
      .sort((a, b) => (a[1] < b[1] ? -1 : 1))
      .slice(pick % (items.size || 1))
      .slice(0, count);
  const put = (item, key) => {
    moment.state.set(item, key);
    moment.departed.delete(item);
    touched.add(item);
  };
  const take = ([item, key]) => {
    if (touched.has(item)) return;
    moment.state.delete(item);
    moment.departed.set(item, key);
    touched.add(item);
  };

  for (const { kind, step, time, pick } of changes) {
    const id = newId();
    if (kind === "append") put(id, makeKey((moment.top += step), id));
    if (kind === "backdate") put(id, makeKey(time, id));
    if (kind === "delete") pickFrom(moment.state, pick).forEach(take);
    if (kind === "clear") pickFrom(moment.state, pick, SLICE_SIZE + 1).forEach(take);
    if (kind === "restore")
      for (const [item, key] of pickFrom(moment.departed, pick)) put(item, key);
    if (kind === "rescore")
      for (const [item] of pickFrom(moment.state, pick)) put(item, makeKey(time, item));
  }

  const entriesIn = (state) =>
    [...state].filter(([item]) => touched.has(item)).map(([, key]) => ({ list, key }));
  await transaction(() =>
    changeLists({ remove: entriesIn(last.state), add: entriesIn(moment.state) }),
  );
  return { ...moment, pin: (await read(list, { order: "oldest", limit: 1 })).pin };
}

async function runHistory(steps, sources) {
  const list = namedList(`model:${newId()}`);
  const { pin } = await read(list, { order: "oldest", limit: 1 });
  const history = [{ state: new Map(), departed: new Map(), top: 3, pin }];

  for (const { changes, flush, limit, order } of steps) {
    const now = await write(list, history.at(-1), changes);
    history.push(now);
    if (flush === "redis") await flushRedis();
    if (flush === "process") forgetDirectories();

    for (const then of history) {
      const pages = await follow(list, { pin: then.pin, order, limit }, "next");
      for (const page of pages) sources.add(page.source);
      expect(keysOf(pages)).toEqual(arrivalsBetween(new Map(), then.state, order));

      const arrived = arrivalsBetween(then.state, now.state, order);
      const offered = await follow(list, { since: then.pin, order, limit }, "next");
      expect(keysOf(offered)).toEqual(arrived);
      for (const page of offered)
        expect(page).toMatchObject({ total: arrived.length, pin: now.pin });
    }
    await fillsSettled();
  }

  // Now every pin but the last needs its directory corrected for all that came after it.
  forgetDirectories();
  for (const [index, then] of history.entries()) {
    const { order, limit } = steps[index % steps.length];
    await expectEveryReading({ list, ...then, order, limit });

    const earlier = history[Math.floor(index / 2)];
    const between = await follow(list, { since: earlier.pin, pin: then.pin, order, limit }, "next");
    expect(keysOf(between)).toEqual(arrivalsBetween(earlier.state, then.state, order));
  }
}

const AUDIENCES = ["11", "22", "33"];
const audience = fc.constantFrom(null, null, ...AUDIENCES);
const mergedStep = fc.record({
  added: fc.array(fc.record({ audience, time: fc.nat(40) }), {
    minLength: 2,
    maxLength: 8,
    size: "max",
  }),
  removed: fc.array(fc.nat(99), { maxLength: 2 }),
  changed: fc.array(
    fc.record({ pick: fc.nat(99), audience, time: fc.option(fc.nat(40), { freq: 2 }) }),
    { maxLength: 4 },
  ),
  joined: fc.subarray(AUDIENCES),
  limit: fc.integer({ min: 3, max: 7 }),
  order: fc.constantFrom("oldest", "newest"),
});

/** Adds and removes items, and gives some of them another audience or key. Gives the items as they are then. */
async function writeMerged(list, before, { added, removed, changed }) {
  const [items, ids] = [new Map(before), [...before.keys()]];
  const entryOf = (id, audience, key) => ({ id, audience, key, list: forAudience(list, audience) });
  for (const { pick, audience, time } of ids.length > 0 ? changed : []) {
    const { id, key } = before.get(ids[pick % ids.length]);
    items.set(id, entryOf(id, audience, time === null ? key : makeKey(time, id)));
  }
  for (const pick of removed) items.delete(ids[pick % ids.length]);
  for (const { audience, time, id = newId() } of added)
    items.set(id, entryOf(id, audience, makeKey(time, id)));
  await transaction(() => replaceEntries([...before.values()], [...items.values()]));
  return items;
}

async function runMergedHistory(steps, deepReads) {
  const list = namedList(`model:${newId()}`);
  const history = [];
  let [items, open] = [new Map(), undefined];

  for (const { joined, limit, order, ...changes } of steps) {
    items = await writeMerged(list, items, changes);
    open = { list, audiences: { reader: "7", ids: joined } };
    const seen = [...items.values()].filter(
      (it) => it.audience === null || joined.includes(it.audience),
    );
    const { pin } = await read(open, { order, limit });
    const now = { state: new Map(seen.map(({ id, key }) => [id, key])), pin, order, limit };
    history.push({ ...now, hasParts: seen.some((it) => it.audience !== null) });

    for (const then of history) {
      const pages = await follow(open, { pin: then.pin, order, limit }, "next");
      expect(keysOf(pages)).toEqual(arrivalsBetween(new Map(), then.state, order));
      const offered = await follow(open, { since: then.pin, order, limit }, "next");
      expect(keysOf(offered)).toEqual(arrivalsBetween(then.state, now.state, order));
    }
  }

  forgetDirectories();
  for (const then of [history[1], history.at(-1)]) {
    await expectEveryReading({ list: open, departed: new Map(), ...then });
    const { calendar } = await read(open, { ...then, calendar: 0 });
    expect(calendar.reduce((sum, { count }) => sum + count, 0)).toBe(then.state.size);
  }
  deepReads.push(keysOfSlices().size);
  const outsider = { list, audiences: { reader: "8", ids: [] } };
  for (const { pin, order, limit } of history.filter(({ hasParts }) => hasParts)) {
    for (const query of [{ pin }, { since: pin }])
      await expect(read(outsider, { ...query, order, limit })).rejects.toMatchObject({
        code: "pin_expired",
      });
  }
}

describe.for([
  { name: "with Redis", redis: true, sources: ["postgres", "redis"] },
  { name: "without Redis", redis: false, sources: ["postgres"] },
])("a list under random writes, $name", ({ redis, sources }) => {
  if (redis && !hasRedis) return void test.skip("needs Redis");
  setUpSite({ redis, sliceSize: SLICE_SIZE, quietMs: 0, nearEnd: 2 });

  test("answers every way of reading, at every earlier pin, as its history says", async () => {
    const seen = new Set();
    const histories = fc.array(step, { minLength: 1, maxLength: 16, size: "max" });
    await fc.assert(
      fc.asyncProperty(histories, (steps) => runHistory(steps, seen)),
      { seed: SEED + Number(redis), numRuns: 14, endOnFailure: true },
    );

    expect([...seen].sort()).toEqual(sources);
    const [{ most }] = await rows(
      sql`select max(count)::int as most from (select count(*) from slices group by list) as counts`,
    );
    expect(most).toBeGreaterThan(4);
    expect((await findWrongSlices().next()).value).toBeUndefined();
    expect((await findWrongCachedSlices().next()).value).toBeUndefined();
  });

  test("shows every item once while items change their audience, and the reader joins and leaves audiences", async () => {
    const deepReads = [];
    await fc.assert(
      fc.asyncProperty(fc.array(mergedStep, { minLength: 4, maxLength: 8 }), (steps) =>
        runMergedHistory(steps, deepReads),
      ),
      { seed: SEED + Number(redis), numRuns: 4, endOnFailure: true },
    );
    expect(Math.max(...deepReads)).toBeGreaterThan(4);
  });
});
