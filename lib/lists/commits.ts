// A Citus cluster commits on its coordinator first, and then on each worker. A pin that is taken in between could lack a
// write that is done, or have an item twice that is moving from a list to one of its parts. So a writer notes its versions
// on the coordinator, and a reader who finds a list behind them looks again. On one Postgres, nothing is noted.
import { sql, type SQL } from "drizzle-orm";
import { listCommits } from "@/db/schema/lists";
import { groupBy } from "@/lib/platform/collections";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { isDistributed, rows, tx } from "./database";
import type { List } from "./list";

export interface ListVersion {
  list: List;
  version: number;
}

/** Call it with all the lists that a transaction has just locked. */
export async function noteCommit(versions: ListVersion[]): Promise<void> {
  if (!isDistributed()) return;
  const familyOf = ({ list }: ListVersion): string => (list.whole ?? list).id;
  const families = groupBy(versions, familyOf);
  const noted = unnestRows(versions, {
    list: ["uuid", (it) => it.list.id],
    version: ["bigint", (it) => it.version],
    moved: ["bigint", (it) => (families.get(familyOf(it))?.length === 1 ? 0 : it.version)],
  });
  await tx().execute(sql`
    insert into ${listCommits} (list, version, moved) select * from ${noted}
    on conflict (list) do update
    set version = excluded.version, moved = greatest(list_commits.moved, excluded.moved)`);
}

/** The version that had been committed when the statement began. `listId` is SQL for a list's id. */
export function committedColumn(listId: SQL): SQL {
  return sql`coalesce((select version from ${listCommits} where list = ${listId}), 0)`;
}

/** Whether a move has been committed that one of these lists did not show when it was read, a moment ago. */
export async function hasMissedMove(versions: ListVersion[]): Promise<boolean> {
  if (versions.length === 1 || !isDistributed()) return false;
  const read = unnestRows(versions, {
    list: ["uuid", (it) => it.list.id],
    version: ["bigint", (it) => it.version],
  });
  const missed = await rows(sql`
    select from ${read} join ${listCommits} using (list) where moved > given.version limit 1`);
  return missed.length > 0;
}
