import { eq, sql } from "drizzle-orm";
import { lists } from "@/db/schema/lists";
import { settings } from "@/db/schema/platform";
import { LOWEST_KEY, type Key } from "@/lib/ids/key";
import { Refusal } from "@/lib/platform/errors";
import { prepared } from "@/lib/platform/prepared";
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

const selectState = prepared("list_state", (db) =>
  db
    .select({ epoch, row: lists })
    .from(settings)
    .leftJoin(lists, eq(lists.id, sql.placeholder("id")))
    .where(eq(settings.name, "epoch")),
);

const UNWRITTEN = { version: 0, size: 0, high: LOWEST_KEY, floor: 0, horizon: 0 };

export async function takePin(list: List): Promise<CurrentPin> {
  const [state] = await selectState({ id: list.id });
  if (!state) throw new Error("The database has lost its epoch setting.");
  const { version, size, high, floor, horizon } = state.row ?? UNWRITTEN;
  return { list, epoch: state.epoch, version, size, high, floor, horizon };
}

export async function readEpoch(): Promise<string> {
  return (await takePin(namedList("any"))).epoch;
}

export function refuseIfExpired(pin: Pin, current: CurrentPin): void {
  if (pin.epoch !== current.epoch || pin.version < current.floor || pin.version > current.version) {
    throw new Refusal("pin_expired", "This pin has expired. Read the list again without it.");
  }
}
