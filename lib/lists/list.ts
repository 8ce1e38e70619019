import { hash } from "node:crypto";
import { uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import type { Key } from "@/lib/platform/ids/key";
import type { LockKind } from "@/lib/platform/postgres/lock-order";

export interface List {
  /** A digest of the name, so that a list's rows are found without a lookup. */
  id: string;
  /** Its kind, then whose it is: `thread:7301`. */
  name: string;
  /** A ranked list's items move, which leaves many removed entries. So its pins last an hour, not a week. */
  ranked: boolean;
  /** Where it comes in the order of locks. A few lists are changed in a step of their own, after the others. */
  lock: LockKind;
  /** For a part: the list that it is a part of. */
  whole?: List;
}

/** One item in one list. The key holds the id and decides the order. */
export interface Entry {
  list: List;
  key: Key;
}

/** A list exists by being named. It is empty until its first entry. */
export function namedList(
  name: string,
  { ranked = false, lock = "lists" }: Partial<Pick<List, "ranked" | "lock">> = {},
): List {
  const hex = hash("sha256", name);
  const id = `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20, 32)}`;
  return { id, name, ranked, lock };
}

/**
 * The part of a list that holds the items which only one audience may see. The list itself holds those
 * that anyone may see. A reader gets it merged with the parts of their audiences.
 */
export function forAudience(list: List, audience: Id | null): List {
  return audience ? { ...namedList(`${list.name}@${audience}`, list), whole: list } : list;
}

export function distinct(lists: List[]): List[] {
  return uniqueBy(lists, (list) => list.id);
}

export function kindOf(name: string): string {
  return name.split(/[:@]/, 1)[0] ?? name;
}
