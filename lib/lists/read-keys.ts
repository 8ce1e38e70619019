import type { Key } from "@/lib/platform/ids/key";
import { countArrivals, readArrivals } from "./arrivals";
import { calendarAt } from "./calendar";
import { locatePage, type OpenList } from "./locate";
import { pinsIn, stateAt, takeMergedPin, totalAt, type MergedPin } from "./merged-pins";
import { mergedKeysBetween } from "./merged-ranks";
import type { Page } from "./page";
import { DIRECTIONS, type ListQuery } from "./query";
import type { Run } from "./ranks";
import { decodeCursor, decodePin, encodeCursor, encodePin, type Cursor } from "./tokens";

/** A page before its items are loaded. */
export interface KeyPage extends Run, Omit<Page<never>, "items" | "list"> {
  /** The position of the first key, from 1. */
  position: number | null;
}

/** Answers a list query in keys. With a cursor, `query.order` must be the cursor's. */
export async function readKeys(open: OpenList, query: ListQuery): Promise<KeyPage> {
  const { pin, since, cursor } = await pinsOf(open, query);
  if (pin.version === 0) await open.refuseIfMissing?.();
  if (since) return readSince(since, pin, query, cursor);

  const page = await readNumbered(open, pin, query, cursor);
  if (query.calendar === undefined) return page;
  return {
    ...page,
    calendar: await calendarAt(pinsIn(pin), query.calendar, await open.opensAt?.()),
  };
}

/** What a query's tokens say, once they are known to be good. Without any, the list is pinned now. */
export async function pinsOf(
  { list, audiences }: Pick<OpenList, "list" | "audiences">,
  query: ListQuery,
): Promise<{ pin: MergedPin; since: MergedPin | undefined; cursor: Cursor | undefined }> {
  const cursor =
    query.cursor === undefined ? undefined : decodeCursor(list, query.order, query.cursor);
  const sent = query.pin === undefined ? undefined : decodePin(list, query.pin, "pin");
  const since =
    query.since === undefined ? cursor?.since?.pin : decodePin(list, query.since, "since");

  const given = cursor?.pin ?? sent;
  const current = await takeMergedPin(list, audiences, [given ?? [], since ?? []].flat());
  const pin = given ?? current;
  // The answer's pin is the one to ask from next, so it must not lie before `since`.
  const isBefore = since && pinsIn(pin).some((it) => it.version < stateAt(since, it.list).version);
  return { pin: isBefore ? since : pin, since, cursor };
}

async function readNumbered(
  open: OpenList,
  pin: MergedPin,
  query: ListQuery,
  cursor: Cursor | undefined,
): Promise<KeyPage> {
  const { limit } = query;
  if (cursor) {
    const from = cursor.backward ? Math.max(cursor.position - limit, 0) : cursor.position;
    return readWindow(pin, query, from, cursor.backward ? cursor.position : from + limit);
  }
  const page = Math.min(await locatePage(open, pin, query), countPages(pin, limit));
  return readWindow(pin, query, (page - 1) * limit, page * limit);
}

/** The items from index `from` up to `end`, counted in reading order. */
async function readWindow(
  pin: MergedPin,
  { order, limit }: ListQuery,
  from: number,
  end: number,
): Promise<KeyPage> {
  const total = totalAt(pin);
  const to = Math.min(end, total);
  const ascending = DIRECTIONS[order] === "asc";
  const run = await (ascending
    ? mergedKeysBetween(pin, from, to)
    : mergedKeysBetween(pin, total - to, total - from));
  const keys = ascending ? run.keys : run.keys.toReversed();

  const cursorAt = (position: number, key: Key | undefined, backward: boolean): string | null =>
    key && position > 0 && position < total
      ? encodeCursor({ pin, order, backward, position, key })
      : null;
  return {
    keys,
    source: run.source,
    position: from + 1,
    pin: encodePin(pin),
    total,
    page: Math.floor(from / limit) + 1,
    pages: countPages(pin, limit),
    next: cursorAt(to, keys.at(-1), false),
    prev: cursorAt(from, keys[0], true),
  };
}

async function readSince(
  since: MergedPin,
  pin: MergedPin,
  { order, limit }: ListQuery,
  cursor: Cursor | undefined,
): Promise<KeyPage> {
  const total = cursor?.since?.total ?? (await countArrivals({ since, pin }));
  const window = { direction: DIRECTIONS[order], after: cursor?.key, limit };
  const keys = total === 0 ? [] : await readArrivals({ since, pin }, window);

  const position = (cursor?.position ?? 0) + keys.length;
  const key = keys.at(-1);
  const next =
    key && position < total
      ? encodeCursor({ pin, order, backward: false, position, key, since: { pin: since, total } })
      : null;
  const unnumbered = { position: null, page: null, pages: null, prev: null };
  return { keys, source: "postgres", pin: encodePin(pin), total, next, ...unnumbered };
}

function countPages(pin: MergedPin, limit: number): number {
  return Math.max(Math.ceil(totalAt(pin) / limit), 1);
}
