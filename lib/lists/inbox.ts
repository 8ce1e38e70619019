// An inbox is a list that holds only the recent part of a feed: the keys from its horizon on.
import { sql, type SQL } from "drizzle-orm";
import { makeKey, type Key } from "@/lib/platform/ids/key";
import { expiryOf } from "./change-lists";
import { tx } from "./database";
import type { List } from "./list";
import { holdLists, lockLists } from "./lock-lists";
import type { Pin } from "./pins";
import {
  atPin,
  bytes,
  isAmongLists,
  isInSpan,
  joinLists,
  lowestKeyAt,
  queryKeys,
  selectKeys,
  type Span,
} from "./sql";

/** No item has the id 0, so no real key equals the horizon's key. */
export const horizonKey = (horizon: number): Key => makeKey(horizon, "0");

/** Makes these lists inboxes, or trims them. A horizon never moves back, and older pins keep theirs. */
export async function raiseHorizons(lists: List[], horizon: number): Promise<void> {
  await lockLists(lists);
  await tx().execute(sql`
    with trimmed as (
      update entries set removed = lists.version, expires_at = ${expiryOf({ ranked: false })}
      from lists
      where lists.id = list and ${isAmongLists(lists, sql`list`)}
        and removed is null and key < ${bytes(horizonKey(horizon))}
      returning list
    ), counted as (select list, count(*) from trimmed group by list)
    update lists set size = size - count from counted where id = list`);
  await tx().execute(
    sql`update lists set horizon = greatest(horizon, ${horizon}) where ${isAmongLists(lists)}`,
  );
}

/**
 * What `changeLists` does, at half the cost, since an inbox exists already and has no slices.
 * `entries` selects distinct rows of `list`, `item` and `key`, and runs under the inboxes' locks.
 */
export async function addToInboxes(lists: List[], entries: SQL): Promise<void> {
  // An inbox that is made after this is not locked, and is left out. Its first visit copies these entries.
  const held = await holdLists(lists);
  // Only a key at or below `high` can be there already. Looking it up costs less than "on conflict".
  await tx().execute(sql`
    with given as materialized (select * from (${entries}) as offered where ${isAmongLists(held, sql`list`)}),
    added as (
      insert into entries (list, item, key, added, late)
      select lists.id, item, key, version + 1, key <= high
      from given ${joinLists(held, sql`given.list`)}
      where key >= ${lowestKeyAt(sql`horizon`)} and (key > high or (
        select item from entries where list = lists.id and key = given.key and removed is null) is null)
      returning list, key
    ), gained as (
      select list, count(*), (array_agg(key order by key desc))[1] as high from added group by list
    )
    update lists set version = version + 1, size = size + count, high = greatest(lists.high, gained.high)
    from gained where id = list`);
}

/** Expires these inboxes' pins. Their rows in `lists` stay, so that versions never repeat. */
export async function emptyInboxes(lists: List[]): Promise<void> {
  await lockLists(lists);
  await tx().execute(sql`
    with no_entries as (delete from entries where ${isAmongLists(lists, sql`list`)})
    update lists set size = 0, floor = version where ${isAmongLists(lists)}`);
}

/** Reads a span from the inbox as it was at the pin, and from `tail` for what is below its horizon. */
export async function readAcrossHorizon(
  pin: Pin,
  span: Span,
  tail: (span: Span) => Promise<Key[]>,
): Promise<Key[]> {
  const horizon = horizonKey(pin.horizon);
  const parts = [
    {
      read: (part: Span) => keysAtPin(pin, part),
      above: span.above > horizon ? span.above : horizon,
      below: span.below,
    },
    { read: tail, above: span.above, below: span.below < horizon ? span.below : horizon },
  ];
  const keys: Key[] = [];
  for (const { read, above, below } of span.direction === "desc" ? parts : parts.reverse()) {
    const limit = span.limit - keys.length;
    if (limit > 0 && above < below) keys.push(...(await read({ ...span, above, below, limit })));
  }
  return keys;
}

async function keysAtPin(pin: Pin, span: Span): Promise<Key[]> {
  const query = selectKeys(atPin(pin, isInSpan(span)), { ...span, offset: 0 });
  return queryKeys(query);
}
