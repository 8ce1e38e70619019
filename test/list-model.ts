// A brute-force account of what a list must answer, for the engine's model tests.
import { expect } from "vitest";
import type { List } from "@/lib/lists/list";
import type { OpenList } from "@/lib/lists/locate";
import type { ListQuery, Order } from "@/lib/lists/query";
import { readKeys, type KeyPage } from "@/lib/lists/read-keys";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf, prefixOf, type Key } from "@/lib/platform/ids/key";

/** A list at one moment: each item's key. */
export type State = Map<Id, Key>;

type Query = Partial<ListQuery> & { order: Order; limit: number };

/** A list, or one with the audiences of its reader. */
type Readable = List | OpenList;

export function read(list: Readable, query: Query): Promise<KeyPage> {
  return readKeys("list" in list ? list : { list }, query);
}

export function inOrder(state: State, order: Order): Key[] {
  const keys = [...state.values()].sort();
  return order === "oldest" ? keys : keys.reverse();
}

export function arrivalsBetween(before: State, after: State, order: Order): Key[] {
  return inOrder(after, order).filter((key) => !before.has(itemOf(key)));
}

/** Follows `next` or `prev` to the end, and gives the pages in reading order. */
export async function follow(
  list: Readable,
  query: Query,
  way: "next" | "prev",
): Promise<KeyPage[]> {
  let page = await read(list, query);
  const pages = [page];
  for (let cursor = page[way]; cursor !== null; cursor = page[way]) {
    page = await read(list, { cursor, order: query.order, limit: query.limit });
    pages.push(page);
  }
  return way === "next" ? pages : pages.reverse();
}

export const keysOf = (pages: KeyPage[]): Key[] => pages.flatMap((page) => page.keys);

interface Reading {
  list: Readable;
  pin: string;
  state: State;
  /** The last key of each item that had left the list by then. */
  departed: State;
  order: Order;
  limit: number;
}

/** Reads the list at a pin in every way that there is, and compares each answer with `state`. */
export async function expectEveryReading(reading: Reading): Promise<void> {
  const { list, pin, state, departed, order, limit } = reading;
  const keys = inOrder(state, order);
  const pages = Math.max(Math.ceil(keys.length / limit), 1);
  const query = { pin, order, limit };

  async function expectPage(start: Partial<ListQuery>, index: number): Promise<void> {
    const page = Math.min(Math.floor(index / limit) + 1, pages);
    const from = (page - 1) * limit;
    const answer = await read(list, { ...query, ...start });
    const ends = { isFirst: answer.prev === null, isLast: answer.next === null };
    expect({ ...answer, ...ends }, JSON.stringify(start)).toMatchObject({
      ...{ keys: keys.slice(from, from + limit), position: from + 1, total: keys.length },
      ...{ pin, page, pages, isFirst: page === 1, isLast: page === pages },
    });
  }

  const indexOfFirst = (isReached: (key: Key) => boolean): number =>
    keys.some(isReached) ? keys.findIndex(isReached) : Infinity;
  const isAtOrPast = <T>(a: T, b: T): boolean => (order === "oldest" ? a >= b : a <= b);

  for (let page = 1; page <= pages + 1; page++) await expectPage({ page }, (page - 1) * limit);
  expect(keysOf(await follow(list, query, "next"))).toEqual(keys);
  expect(keysOf(await follow(list, { ...query, page: Infinity }, "prev"))).toEqual(keys);

  for (const [around, key] of [...state, ...departed]) {
    await expectPage(
      { around },
      indexOfFirst((other) => isAtOrPast(other, key)),
    );
  }
  const edges = new Set(keys.map(prefixOf).flatMap((time) => [time - 1, time, time + 1]));
  for (const time of edges) {
    await expectPage(
      { date: new Date(time) },
      indexOfFirst((key) => isAtOrPast(prefixOf(key), time)),
    );
  }
}
