import { sql } from "drizzle-orm";
import { LOWEST_KEY, type Key } from "@/lib/ids/key";
import { Refusal } from "@/lib/platform/errors";
import { rows } from "@/lib/platform/postgres";
import type { List } from "./list";

/** A list at one moment. What it holds never changes, so nothing derived from it goes stale. */
export interface Pin {
  list: List;
  epoch: string;
  version: number;
  size: number;
  high: Key;
}

/** The list as it is now, and the lowest version at which it can still be read. */
export interface CurrentPin extends Pin {
  floor: number;
}

export const EPOCH_BYTES = 6;

/**
 * A restored database counts through versions that it has used before, so pins and caches also
 * name an epoch. A dump keeps the stored random value, but not the ids of the database, the table
 * and the transaction that hold it, so restoring one starts a new epoch without anybody's help.
 */
export const selectEpoch = sql`
  select left(md5(concat_ws(
    ':', value, xmin, tableoid, (select oid from pg_database where datname = current_database())
  )), ${sql.raw(String(EPOCH_BYTES * 2))}) as epoch
  from settings where name = 'epoch'`;

export async function takePin(list: List): Promise<CurrentPin> {
  const [state] = await rows<Omit<CurrentPin, "list">>(sql`
    select epoch,
      coalesce(version, 0)::float8 as version,
      coalesce(size, 0)::float8 as size,
      coalesce(encode(high, 'hex'), ${LOWEST_KEY}) as high,
      coalesce(floor, 0)::float8 as floor
    from (${selectEpoch}) as site left join lists on lists.id = ${list.id}`);
  if (!state) throw new Error("The database has lost its epoch setting.");
  return { list, ...state };
}

export function refuseIfExpired(pin: Pin, current: CurrentPin): void {
  if (pin.epoch !== current.epoch || pin.version < current.floor || pin.version > current.version) {
    throw new Refusal("pin_expired", "This pin has expired. Read the list again without it.");
  }
}
