import { createHash } from "node:crypto";
import type { Key } from "@/lib/ids/key";

export interface List {
  /** A digest of the name, so that a list's rows are found without a lookup. */
  id: string;
  /** Its kind, then whose it is: `thread:7301`. */
  name: string;
  /** Its items move. It gathers removed entries quickly, so its pins last an hour, not a week. */
  ranked: boolean;
}

/** Where an item stands: a list, and its key there. */
export interface Place {
  list: List;
  key: Key;
}

/** A list exists by being named. It is empty until its first entry. */
export function namedList(name: string, { ranked = false }: { ranked?: boolean } = {}): List {
  const digest = createHash("sha256").update(name).digest("hex");
  const id = digest.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
  return { id, name, ranked };
}

export function kindOf(name: string): string {
  return name.split(":", 1)[0] ?? name;
}
