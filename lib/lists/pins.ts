import { sql } from "drizzle-orm";
import { lists } from "@/db/schema/lists";
import { settings } from "@/db/schema/platform";
import { Refusal } from "@/lib/platform/errors";
import { LOWEST_KEY, type Key } from "@/lib/platform/ids/key";
import { opaqueParam } from "@/lib/platform/postgres/fragments";
import { batched, preparedSql } from "./database";
import { namedList, type List } from "./list";

/** A list at one moment. What it holds never changes, so nothing derived from it goes stale. */
export interface Pin {
  list: List;
  epoch: string;
  version: number;
  size: number;
  high: Key;
  /** An inbox holds the keys from this prefix on. It is 0 for any other list. */
  horizon: number;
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
const epoch = sql<string>`left(md5(concat_ws(':', settings.value, settings.xmin, settings.tableoid,
  (select oid from pg_database where datname = current_database()))), ${EPOCH_BYTES * 2})`;

const numbers = ["version", "size", "floor", "horizon"].map((name) =>
  sql.raw(`coalesce(${name}, 0)::float8 as ${name}`),
);

const selectStates = preparedSql<Omit<CurrentPin, "list">>(
  "list_pins",
  sql`select (select ${epoch} from ${settings} where name = 'epoch') as epoch,
      coalesce(encode(high, 'hex'), ${LOWEST_KEY}) as high, ${sql.join(numbers, sql`, `)}
    from unnest(${opaqueParam("ids", "uuid[]")}) with ordinality as wanted (id, position)
      left join lateral (select * from ${lists} where id = wanted.id offset 0) as stored on true
    order by position`,
);

/** Pins some lists at one moment, so an item that moves between them is in exactly one. */
export const takePins = batched("pins", async (calls: List[][]): Promise<CurrentPin[][]> => {
  const states = await selectStates({ ids: calls.flat().map(({ id }) => id) });
  if (!states[0]?.epoch) throw new Error("The database has lost its epoch setting.");
  let at = 0;
  return calls.map((lists) => lists.map((list) => ({ list, ...states[at++] }) as CurrentPin));
});

export async function takePin(list: List): Promise<CurrentPin> {
  return (await takePins([list]))[0] as CurrentPin;
}

export async function readEpoch(): Promise<string> {
  return (await takePin(namedList("any"))).epoch;
}

export const expired = (): Refusal =>
  new Refusal("pin_expired", "This pin has expired. Read the list again without it.");

export function refuseIfExpired(pin: Pin, current: CurrentPin): void {
  if (pin.epoch !== current.epoch || pin.version < current.floor || pin.version > current.version)
    throw expired();
}
