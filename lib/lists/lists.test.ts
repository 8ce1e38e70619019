import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { itemOf, makeKey } from "@/lib/platform/ids/key";
import { newId } from "@/lib/platform/ids/new-id";
import { db, rows, transaction } from "@/lib/platform/postgres/database";
import { idsOf } from "@/test/client";
import { times } from "@/test/content";
import { follow, keysOf, read } from "@/test/list-model";
import { forgetDirectories, setUpSite } from "@/test/site";
import { changeLists } from "./change-lists";
import { defineList } from "./define-list";
import { namedList } from "./list";
import { sweepLists } from "./sweep";

setUpSite({ sliceSize: 10 });

const HOUR = 3_600_000;
const oldest = { order: "oldest", limit: 5 };

function change(list, { add = [], remove = [] }) {
  const entries = (keys) => keys.map((key) => ({ list, key }));
  return transaction(() => changeLists({ add: entries(add), remove: entries(remove) }));
}

/** Entries at times 100, 200, and so on. */
async function makeList(size, options) {
  const list = namedList(`test:${newId()}`, options);
  const keys = times(size, (index) => makeKey((index + 1) * 100, newId()));
  await change(list, { add: keys });
  return { list, keys };
}

async function sliceSizes(list) {
  const slices = await rows(sql`select size from slices where list = ${list.id} order by head`);
  return slices.map((slice) => slice.size);
}

describe("slices", () => {
  test("an append to a full slice opens the next", async () => {
    const { list } = await makeList(20);
    await change(list, { add: [makeKey(9999, newId())] });
    expect(await sliceSizes(list)).toEqual([10, 10, 1]);
  });

  test("a late entry splits a full slice in the middle", async () => {
    const { list } = await makeList(20);
    await change(list, { add: [makeKey(150, newId())] });
    expect(await sliceSizes(list)).toEqual([6, 5, 10]);
  });

  test("an emptied slice goes, and an old pin still has its entries", async () => {
    const { list, keys } = await makeList(25);
    const { pin } = await read(list, oldest);
    await change(list, { remove: keys.slice(0, 10) });
    forgetDirectories();

    expect(await sliceSizes(list)).toEqual([10, 5]);
    expect(keysOf(await follow(list, { ...oldest, pin }, "next"))).toEqual(keys);
  });

  test("adding what is there and removing what is not change nothing", async () => {
    const { list, keys } = await makeList(3);
    await change(list, { add: [keys[0], keys[0]], remove: [makeKey(1, newId())] });
    expect(await read(list, oldest)).toMatchObject({ keys, total: 3 });
  });
});

describe("a reader's position", () => {
  test("the next page follows on when the item at the cursor is re-ranked", async () => {
    const { list, keys } = await makeList(15, { ranked: true });
    const first = await read(list, oldest);
    await change(list, { remove: [keys[4]], add: [makeKey(9999, itemOf(keys[4]))] });
    forgetDirectories();

    const rest = await follow(list, { ...oldest, cursor: first.next }, "next");
    expect(keysOf(rest)).toEqual(keys.slice(5));
    expect((await read(list, { ...oldest, since: first.pin })).total).toBe(0);
  });

  test("a cursor may be read on with another limit, in either direction", async () => {
    const { list, keys } = await makeList(15);
    const second = await read(list, { ...oldest, page: 2 });

    const forward = await read(list, { order: "oldest", limit: 3, cursor: second.next });
    expect(forward).toMatchObject({ keys: keys.slice(10, 13), position: 11, page: 4, pages: 5 });
    const back = await read(list, { order: "oldest", limit: 8, cursor: second.prev });
    expect(back).toMatchObject({ keys: keys.slice(0, 5), position: 1, prev: null });
  });

  test("items hidden from one viewer keep their slots, so page numbers are the same for all", async () => {
    const { list, keys } = await makeList(12);
    const reader = defineList({
      params: z.object({}),
      orders: ["oldest"],
      value: z.string(),
      open: () => ({ list }),
      present: async (hidden, ids) =>
        ids.map((id) => (hidden.includes(id) ? { state: "hidden" } : { state: "live", value: id })),
    });
    const hidden = keys.slice(3, 10).map(itemOf);

    for (const page of ["1", "2", "3"]) {
      const { page: all } = await reader.read([], { page, limit: "5" });
      const { page: some } = await reader.read(hidden, { page, limit: "5" });
      expect({ ...some, items: idsOf(some) }).toEqual({ ...all, items: idsOf(all) });
      for (const { id, position, ...slot } of some.items) {
        expect(slot).toEqual(
          hidden.includes(id) ? { state: "hidden" } : { state: "live", value: id },
        );
        expect(id).toBe(itemOf(keys[position - 1]));
      }
    }
  });
});

describe("the sweeper", () => {
  const sweepAfter = (hours) => sweepLists(new Date(Date.now() + hours * HOUR));
  const countEntries = async (list) =>
    (await rows(sql`select from entries where list = ${list.id}`)).length;

  test.for([
    { name: "a list ordered by time for 7 days", ranked: false, lasts: 7 * 24, expired: 8 * 24 },
    { name: "a ranked list for an hour", ranked: true, lasts: 1, expired: 2 },
  ])("keeps the pins of $name, and then expires them", async ({ ranked, lasts, expired }) => {
    const { list, keys } = await makeList(8, { ranked });
    const before = await read(list, oldest);
    await change(list, { remove: [keys[0]] });
    const after = await read(list, oldest);

    await sweepAfter(lasts);
    await sweepAfter(lasts);
    forgetDirectories();
    expect((await read(list, { ...oldest, pin: before.pin })).keys).toEqual(before.keys);

    await sweepAfter(expired);
    for (const stale of [{ pin: before.pin }, { since: before.pin }, { cursor: before.next }]) {
      await expect(read(list, { ...oldest, ...stale })).rejects.toMatchObject({
        code: "pin_expired",
      });
    }
    expect(await countEntries(list)).toBe(8);
    await sweepAfter(expired);
    expect(await countEntries(list)).toBe(7);
    expect((await read(list, { ...oldest, pin: after.pin })).keys).toEqual(after.keys);
  });

  test("leaves a pin alone for ever if nothing of it was removed", async () => {
    const { list } = await makeList(8);
    const { pin, keys } = await read(list, oldest);
    await change(list, { add: [makeKey(1, newId())] });
    await sweepAfter(1000 * 24);
    expect((await read(list, { ...oldest, pin })).keys).toEqual(keys);
  });
});

describe("a pin", () => {
  test("from a version that the list has not reached has expired", async () => {
    const { list } = await makeList(1);
    const { pin } = await read(list, oldest);
    await db().execute(sql`update lists set version = 0 where id = ${list.id}`);
    await db().execute(sql`delete from list_commits where list = ${list.id}`);
    await expect(read(list, { ...oldest, pin })).rejects.toMatchObject({ code: "pin_expired" });
  });

  test("or a cursor is refused with any one character changed, and on any other list", async () => {
    const { list } = await makeList(8);
    const { pin, next } = await read(list, oldest);
    const other = (await makeList(8)).list;
    const invalid = { code: "invalid_cursor" };

    for (const [field, token, from] of [
      ["pin", pin, 0],
      ["cursor", next, "oldest.".length],
    ]) {
      await expect(read(other, { ...oldest, [field]: token })).rejects.toMatchObject(invalid);
      for (let at = from; at < token.length; at++) {
        const damaged = token.slice(0, at) + (token[at] === "A" ? "B" : "A") + token.slice(at + 1);
        await expect(read(list, { ...oldest, [field]: damaged })).rejects.toMatchObject(invalid);
        await expect(read(list, { ...oldest, [field]: token.slice(0, at) })).rejects.toMatchObject(
          invalid,
        );
      }
    }
  });
});
