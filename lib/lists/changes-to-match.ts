import { sql, type SQL } from "drizzle-orm";
import type { Key } from "@/lib/platform/ids/key";
import type { Changes } from "./change-lists";
import { rows } from "./database";
import type { List } from "./list";

/** The changes after which a list holds exactly the keys that `due` selects, in a column named `key`. */
export async function changesToMatch(list: List, due: SQL): Promise<Required<Changes>> {
  const found = await rows<{ hex: Key; isDue: boolean }>(sql`
    select encode(key, 'hex') as hex, bool_or(is_due) as "isDue" from (
      select key, true as is_due from (${due}) as due
      union all
      select key, false from entries where list = ${list.id} and removed is null
    ) as both_sides
    group by key having count(*) = 1`);
  return {
    remove: found.flatMap(({ hex, isDue }) => (isDue ? [] : { list, key: hex })),
    add: found.flatMap(({ hex, isDue }) => (isDue ? { list, key: hex } : [])),
  };
}
