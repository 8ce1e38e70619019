// A mark is the key that a reader has reached in a list. These read the marks of many lists at once.
import { sql } from "drizzle-orm";
import type { Id } from "@/lib/platform/ids/id";
import type { Key } from "@/lib/platform/ids/key";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { rows } from "./database";

export interface Mark {
  /** A list's id. */
  list: string;
  key: Key;
}

/** Gives undefined for a list that has never been written to. */
export async function findListName(id: string): Promise<string | undefined> {
  return (await rows<{ name: string }>(sql`select name from lists where id = ${id}`))[0]?.name;
}

/** Each item's latest key, removed or not. An item that a list has no trace of is left out. */
export function marksAt(items: { list: string; item: Id }[]): Promise<Mark[]> {
  const wanted = unnestRows(items, {
    list: ["uuid", (it) => it.list],
    item: ["bigint", (it) => it.item],
  });
  return rows<Mark>(sql`
    select given.list, encode(key, 'hex') as key from ${wanted}, lookup_latest_entry(given.list, given.item)`);
}
