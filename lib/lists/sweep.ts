import { sql } from "drizzle-orm";
import { chunks } from "@/lib/platform/collections";
import type { Job } from "@/lib/platform/jobs/job";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { db, rows, tx } from "./database";
import { host } from "./host";
import { holdLists } from "./lock-lists";
import { isAmongLists } from "./sql";

const ENTRIES_PER_STATEMENT = 5000;
const LISTS_PER_TRANSACTION = 1000;

/**
 * Expires the pins that need long-removed entries, and deletes those entries on the next run. The
 * gap between runs lets a read that has just passed its expiry check finish.
 */
export async function sweepLists(now: Date): Promise<void> {
  while (await deleteEntriesBelowFloor(now));
  await raiseFloors(now);
}

export const sweepListsJob: Job = {
  name: "sweep_lists",
  schedule: "*/10 * * * *",
  run: () => sweepLists(new Date()),
};

/** Deletes one batch, and gives whether there may be more. */
async function deleteEntriesBelowFloor(now: Date): Promise<boolean> {
  const { rowCount } = await db().execute(sql`
    delete from entries where (list, item, added) in (
      select list, item, added from entries join lists on lists.id = entries.list
      where expires_at <= ${now} and removed <= lists.floor
      limit ${ENTRIES_PER_STATEMENT}
    )`);
  return rowCount === ENTRIES_PER_STATEMENT;
}

async function raiseFloors(now: Date): Promise<void> {
  const due = await rows<{ id: string; floor: string }>(sql`
    select id, expired.floor from lists
      join (select list, max(removed) as floor from entries where expires_at <= ${now} group by list) as expired
        on list = id
    where expired.floor > lists.floor`);
  for (const batch of chunks(due, LISTS_PER_TRANSACTION)) {
    const floors = unnestRows(batch, {
      id: ["uuid", (it) => it.id],
      floor: ["bigint", (it) => it.floor],
    });
    await host().database.transaction(async () => {
      await holdLists(batch);
      await tx().execute(sql`
        update lists set floor = greatest(lists.floor, given.floor) from ${floors}
        where lists.id = given.id and ${isAmongLists(batch)}`);
    });
  }
}
