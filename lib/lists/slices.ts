import { sql, type SQL } from "drizzle-orm";
import { LOWEST_KEY, type Key } from "@/lib/platform/ids/key";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { tx } from "./database";
import { bytes, partitionHint } from "./sql";
import { tuning } from "./tuning";

/** A slice as a write has just left it. */
export interface Slice {
  list: string;
  head: Key;
  size: number;
  /** The write put an entry into the middle of it, not just onto its end. */
  late: boolean;
}

/** Keys below a list's first slice belong to the slice at the lowest key, whether or not it exists. */
export function headOfSliceHolding(key: SQL, isOfList: SQL): SQL {
  return sql`coalesce(
    (select head from slices where ${isOfList} and head <= ${key} order by head desc limit 1),
    ${bytes(LOWEST_KEY)})`;
}

export async function dropEmptySlices(slices: Slice[]): Promise<void> {
  const empty = slices.filter((slice) => slice.size === 0);
  if (empty.length === 0) return;
  await tx().execute(sql`
    delete from slices
    using ${unnestRows(empty, { list: ["uuid", (it) => it.list], head: ["text", (it) => it.head] })}
    where slices.list = given.list and slices.head = decode(given.head, 'hex')
      and ${partitionHint(
        sql`slices.list`,
        empty.map(({ list }) => ({ id: list })),
      )}`);
}

export async function splitFullSlices(slices: Slice[]): Promise<void> {
  const { sliceSize } = tuning();
  for (const slice of slices.filter(({ size }) => size > sliceSize)) {
    // Appends leave full slices behind. Where late entries land more may follow, so leave room.
    const evenly = Math.ceil(slice.size / Math.ceil(slice.size / sliceSize));
    await cutSlices(slice, slice.late ? evenly : sliceSize);
  }
}

/** Writes the `size` live entries from `head` on as slices of `step` entries. */
export async function cutSlices(
  { list, head, size }: Omit<Slice, "late">,
  step: number,
): Promise<void> {
  await tx().execute(sql`
    insert into slices (list, head, size, version)
    select ${list}::uuid,
      case when rank = 0 then ${bytes(head)} else key end,
      least(${step}, ${size} - rank),
      (select version from lists where id = ${list})
    from (
      select key, row_number() over (order by key) - 1 as rank from entries
      where list = ${list} and removed is null and key >= ${bytes(head)}
      order by key limit ${size}
    ) as run
    where rank % ${step} = 0
    on conflict (list, head) do update
    set size = excluded.size, version = excluded.version, written_at = excluded.written_at`);
}
