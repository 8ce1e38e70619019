import { found } from "@/lib/platform/errors";
import { MAX_ID, type Id } from "@/lib/platform/ids/id";
import { makeKey, type Key } from "@/lib/platform/ids/key";
import type { List } from "./list";
import { totalAt, type Audiences, type MergedPin } from "./merged-pins";
import { countMergedKeys } from "./merged-ranks";
import { DIRECTIONS, type ListQuery, type Order } from "./query";
import { keyOfItem } from "./ranks";

/** A list, and what only its content can say about it. */
export interface OpenList {
  list: List;
  /** Their parts of the list are merged into it. */
  audiences?: Audiences;
  /** Runs before a new pin is taken, for a list that is brought up to date when it is read. */
  catchUp?: () => Promise<void>;
  /** The key of an item whose entry has been swept. A link to a deleted post outlives its entry. */
  formerKey?: (item: Id) => Promise<Key | undefined>;
  /** The true date of a first item whose key sorts it before all others. */
  opensAt?: () => Promise<Date | undefined>;
  /** Refuses if the list's owner does not exist. To save a query, only an unwritten list is checked. */
  refuseIfMissing?: () => Promise<unknown>;
}

/** The number of the page that a query asks for. It may be past the end. */
export async function locatePage(
  open: OpenList,
  pin: MergedPin,
  query: ListQuery,
): Promise<number> {
  const { around, date, order, limit } = query;
  const pageHolding = (index: number): number => Math.floor(index / limit) + 1;

  if (around !== undefined) {
    const key = (await keyOfItem(pin, around)) ?? (await open.formerKey?.(around));
    return pageHolding(await countBefore(pin, order, found(key, "item in this list")));
  }
  if (date !== undefined) return pageHolding(await indexAtDate(open, pin, order, date));
  return query.page ?? 1;
}

async function indexAtDate(
  open: OpenList,
  pin: MergedPin,
  order: Order,
  date: Date,
): Promise<number> {
  const time = date.getTime();
  const isDescending = DIRECTIONS[order] === "desc";
  // Before 1970, and so before every key.
  if (time < 0) return isDescending ? totalAt(pin) : 0;
  if (isDescending) return countBefore(pin, order, makeKey(time, MAX_ID));

  const index = await countBefore(pin, order, makeKey(time, "0"));
  const opensAt = index === 1 && (await open.opensAt?.());
  return opensAt && date <= opensAt ? 0 : index;
}

/** How many items a reader passes before reaching `key`. */
async function countBefore(pin: MergedPin, order: Order, key: Key): Promise<number> {
  if (DIRECTIONS[order] === "asc") return countMergedKeys(pin, "<", key);
  return totalAt(pin) - (await countMergedKeys(pin, "<=", key));
}
