import { sql } from "drizzle-orm";
import { HIGHEST_KEY, LOWEST_KEY } from "@/lib/platform/ids/key";
import { rows, tx } from "../database";
import { host } from "../host";
import { namedList, type List } from "../list";
import { lockLists } from "../lock-lists";
import { cutSlices } from "../slices";
import { bytes, isAmongLists } from "../sql";
import { tuning } from "../tuning";
import type { Fault } from "./fault";

const LISTS_PER_STATEMENT = 1000;

/** Compares each list's size, high key and slices with its entries. */
export async function* findWrongSlices(): AsyncGenerator<Fault> {
  let after: string | undefined;
  do {
    const batch = await rows<Pick<List, "id">>(sql`
      select id from lists where ${after ? sql`id > ${after}` : sql`true`} order by id limit ${LISTS_PER_STATEMENT}`);
    for (const { name } of (await checkLists(batch)).filter(({ sound }) => !sound)) {
      yield {
        description: `The size or slices of the list ${name} do not match its entries.`,
        repair: () => rebuildSlices(namedList(name)),
      };
    }
    after = batch.at(-1)?.id;
  } while (after);
}

function checkLists(lists: Pick<List, "id">[]): Promise<{ name: string; sound: boolean }[]> {
  const live = sql`from entries where entries.list = lists.id and removed is null`;
  return rows(sql`
    select name, (
      select (horizon > 0 or lists.size = coalesce(sum(slice.size), 0))
        and lists.size = (select count(*) ${live} and key <= lists.high)
        and coalesce(bool_and(
          slice.size between 1 and ${tuning().sliceSize} and slice.version <= lists.version
          and slice.size = (select count(*) ${live} and key >= slice.head and key < slice.next)
        ), true)
      from (
        select head, size, version, lead(head, 1, ${bytes(HIGHEST_KEY)}) over (partition by list order by head) as next
        from slices where slices.list = lists.id
      ) as slice
    ) and lists.size = (select count(*) ${live}) as sound
    from lists where ${isAmongLists(lists)} order by id`);
}

/** The list's pins expire, since the sizes that they carry may have been wrong. */
async function rebuildSlices(list: List): Promise<void> {
  await host().database.transaction(async () => {
    await lockLists([list]);
    const own = sql`from entries where list = ${list.id}`;
    const [rebuilt] = await rows<{ size: number; isInbox: boolean }>(sql`
      update lists set floor = version,
        size = (select count(*) ${own} and removed is null),
        high = greatest(high, (select key ${own} and removed is null order by key desc limit 1))
      where id = ${list.id} returning size::float8, horizon > 0 as "isInbox"`);
    if (rebuilt?.isInbox) return;

    await tx().execute(sql`delete from slices where list = ${list.id}`);
    const all = { list: list.id, head: LOWEST_KEY, size: rebuilt?.size ?? 0 };
    await cutSlices(all, tuning().sliceSize);
  });
}
