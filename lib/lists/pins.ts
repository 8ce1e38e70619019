import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { settings } from "@/db/schema/platform";
import { Refusal } from "@/lib/platform/errors";
import { LOWEST_KEY, type Key } from "@/lib/platform/ids/key";
import { opaqueParam } from "@/lib/platform/postgres/fragments";
import { committedColumn, hasMissedMove } from "./commits";
import { batched, isDistributed, preparedSql } from "./database";
import { distinct, namedList, type List } from "./list";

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

interface State extends Omit<CurrentPin, "list"> {
  committed: number;
}

const selectStates = preparedSql<State>(
  "list_pins",
  sql`select (select ${epoch} from ${settings} where name = 'epoch') as epoch,
      coalesce(encode(high, 'hex'), ${LOWEST_KEY}) as high, ${sql.join(numbers, sql`, `)},
      ${committedColumn(sql`wanted.id`)}::float8 as committed
    from unnest(${opaqueParam("ids", "uuid[]")}) with ordinality as wanted (id, position)
      left join lateral (select * from lookup_state(wanted.id) offset 0) as stored on true
    order by position`,
);

/** A commit has usually reached every worker by the next look. It takes longer if one of them went down. */
const PAUSES_MS = [0, 0, 5, 10, 20, 50, 100, 200, 500, 1000, 1000];

/** Pins some lists at one moment, so an item that moves between them is in exactly one. */
export async function takePins(lists: List[]): Promise<CurrentPin[]> {
  for (const pause of PAUSES_MS) {
    if (pause > 0) await sleep(pause);
    const pins = await readPins(lists);
    const isBehind = isDistributed() && pins.some(({ version, committed }) => version < committed);
    if (!isBehind && !(await hasMissedMove(pins))) return pins;
  }
  throw new Refusal("unavailable", "A database server is catching up. Try again in a moment.");
}

const readPins = batched("pins", async (calls: List[][]): Promise<(CurrentPin & State)[][]> => {
  const ids = distinct(calls.flat()).map(({ id }) => id);
  const states = await selectStates({ ids });
  if (!states[0]?.epoch) throw new Error("The database has lost its epoch setting.");
  const stateOf = new Map(ids.map((id, at) => [id, states[at]]));
  return calls.map((lists) => lists.map((list) => ({ list, ...(stateOf.get(list.id) as State) })));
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
