// A feed is a list without page numbers, newest first. It leaves out what its reader is not to see.
import { found, Refusal } from "@/lib/platform/errors";
import { MAX_ID, type Id } from "@/lib/platform/ids/id";
import { HIGHEST_KEY, LOWEST_KEY, makeKey, nextKey, type Key } from "@/lib/platform/ids/key";
import { readArrivals, type Arrivals } from "./arrivals";
import type { List } from "./list";
import type { MergedPin } from "./merged-pins";
import type { Pin } from "./pins";
import type { ListQuery } from "./query";
import { pinsOf, type KeyPage } from "./read-keys";
import type { Direction, Span } from "./sql";
import { encodeCursor, encodePin, type Cursor } from "./tokens";

export interface OpenFeed {
  /** Gives the feed its pins and its arrivals. */
  list: List;
  /** Runs before a new pin is taken. */
  catchUp?(): Promise<void>;
  /** Gives fewer keys than the span's limit only at the feed's end. */
  pull(pin: Pin, span: Span): Promise<Key[]>;
  /** For a feed whose list has only versions, and no entries. */
  arrivals?(arrivals: Arrivals, span: Span): Promise<Key[]>;
  /** Keeps the keys that the reader may see, in the same order. */
  sift(keys: Key[]): Promise<Key[]>;
  keyOf(item: Id, pin: Pin): Promise<Key | undefined>;
}

const MAX_RUN = 2000;
const UNNUMBERED = { source: "postgres", position: null, page: null, pages: null } as const;

export async function readFeed(feed: OpenFeed, query: ListQuery): Promise<KeyPage> {
  const numbered = (["page", "calendar"] as const).find((name) => query[name] !== undefined);
  if (numbered) throw new Refusal("invalid_request", `${numbered}: this list has no page numbers`);

  const { pin, since, cursor } = await pinsOf(feed, query);
  if (since) return readSince(feed, since, pin, query, cursor);

  const { order, limit } = query;
  const start = cursor?.key ?? (await startOf(feed, pin, query));
  const isBackward = cursor?.backward ?? false;
  const ahead = await readSifted(feed, pin, isBackward ? "asc" : "desc", start, limit + 1);
  const keys = ahead.slice(0, limit);
  const hasBehind =
    cursor !== undefined ||
    (start !== HIGHEST_KEY &&
      (await readSifted(feed, pin, "asc", keys[0] ?? LOWEST_KEY, 1)).length > 0);

  const cursorAt = (key: Key, backward: boolean): string =>
    encodeCursor({ pin, order, backward, position: 0, key });
  const onward = ahead.length > limit ? cursorAt(keys.at(-1) ?? start, isBackward) : null;
  const back = hasBehind
    ? cursorAt(keys[0] ?? (isBackward ? HIGHEST_KEY : LOWEST_KEY), !isBackward)
    : null;
  const page = { ...UNNUMBERED, pin: encodePin(pin), total: null };
  return isBackward
    ? { ...page, keys: keys.reverse(), prev: onward, next: back }
    : { ...page, keys, next: onward, prev: back };
}

/** The page holds the keys below this one. */
async function startOf(feed: OpenFeed, pin: Pin, { around, date }: ListQuery): Promise<Key> {
  if (around !== undefined)
    return nextKey(found(await feed.keyOf(around, pin), "item in this list"));
  if (date === undefined) return HIGHEST_KEY;
  return date.getTime() < 0 ? LOWEST_KEY : makeKey(date.getTime(), MAX_ID);
}

/** Reads ever longer runs until `count` keys pass the sift, so only the feed's last page is short. */
async function readSifted(
  feed: OpenFeed,
  pin: Pin,
  direction: Direction,
  start: Key,
  count: number,
): Promise<Key[]> {
  const kept: Key[] = [];
  let from: Key | undefined = start;
  for (let limit = count; from && kept.length < count; limit = Math.min(4 * limit, MAX_RUN)) {
    const [above, below]: [Key, Key] =
      direction === "asc" ? [from, HIGHEST_KEY] : [LOWEST_KEY, from];
    const run = await feed.pull(pin, { direction, above, below, limit });
    if (run.length > 0) kept.push(...(await feed.sift(run)));
    from = run[limit - 1];
  }
  return kept.slice(0, count);
}

/** All arrivals are sifted, so that `total` offers none that would not be shown. */
async function readSince(
  feed: OpenFeed,
  since: MergedPin,
  pin: MergedPin,
  { order, limit }: ListQuery,
  cursor: Cursor | undefined,
): Promise<KeyPage> {
  const ahead: Key[] = [];
  let after = cursor?.key;
  for (let hasMore = since.version < pin.version; hasMore;) {
    const window = { direction: "desc", limit: MAX_RUN } as const;
    const run = await (feed.arrivals
      ? feed.arrivals({ since, pin }, { ...window, above: LOWEST_KEY, below: after ?? HIGHEST_KEY })
      : readArrivals({ since, pin }, { ...window, after }));
    if (run.length > 0) ahead.push(...(await feed.sift(run)));
    after = run.at(-1);
    hasMore = run.length === MAX_RUN && !(cursor && ahead.length > limit);
  }

  const total = cursor?.since?.total ?? ahead.length;
  const key = ahead.length > limit ? ahead[limit - 1] : undefined;
  const next = key
    ? encodeCursor({ pin, order, backward: false, position: 0, key, since: { pin: since, total } })
    : null;
  return {
    ...UNNUMBERED,
    keys: ahead.slice(0, limit),
    pin: encodePin(pin),
    total,
    next,
    prev: null,
  };
}
