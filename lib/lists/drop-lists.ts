import { sql } from "drizzle-orm";
import { listCommits } from "@/db/schema/lists";
import { tx } from "./database";
import type { List } from "./list";
import { lockLists } from "./lock-lists";
import { isAmongLists } from "./sql";

/** Deletes lists with their history. Their names must not be used again, since versions would repeat. */
export async function dropLists(lists: List[]): Promise<void> {
  if (lists.length === 0) return;
  await lockLists(lists);
  const isOwn = isAmongLists(lists, sql`list`);
  await tx().delete(listCommits).where(isOwn);
  await tx().execute(sql`
    with no_entries as (delete from entries where ${isOwn}), no_slices as (delete from slices where ${isOwn})
    delete from lists where ${isAmongLists(lists)}`);
}
