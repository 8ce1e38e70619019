import { sql } from "drizzle-orm";
import { groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf, LOWEST_KEY, type Key } from "@/lib/platform/ids/key";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import { changeLockedLists } from "../change-lists";
import { rows } from "../database";
import { host } from "../host";
import { distinct, kindOf, namedList, type List, type Entry } from "../list";
import { lockLists } from "../lock-lists";
import { bytes, joinLists } from "../sql";
import type { Fault, Skipped } from "./fault";

/** An item in a list, by the list's name. */
export interface Mention {
  name: string;
  item: Id;
  /** The key that it has there. */
  hex: Key;
}

/** The rows that some kinds of list are an index of. */
export interface ListContent {
  kinds: string[];
  /** For lists that a job keeps: whether it has work waiting, so that a difference is no fault. */
  isBehind?: () => Promise<boolean>;
  /** The entries that the next rows should have, and the id to go on from, or null at the end. */
  scan(after: Id, limit: number): Promise<{ entries: Entry[]; next: Id | null }>;
  /** The entries that these items should have. Some may be in other lists. */
  entriesOf(mentions: Mention[]): Promise<Entry[]>;
}

/** Lists that are made afresh for their reader are an index of nothing, and have only `kinds`. */
export type Content = ListContent | Pick<ListContent, "kinds">;

export const isChecked = (content: Content): content is ListContent => "scan" in content;

const BATCH_SIZE = 2000;

// Each batch is compared in a snapshot of its own, so writers are neither held up nor taken for faults.

export async function* findMissingEntries(
  content: ListContent,
  skipped: Skipped,
): AsyncGenerator<Fault> {
  let after: Id | null = "0";
  while (after !== null) {
    const from: Id = after;
    const { missing, next } = await host().database.snapshot(async () => {
      const { entries, next } = await content.scan(from, BATCH_SIZE);
      return {
        missing: (await mustSkip(content, skipped)) ? [] : await withoutEntry(entries),
        next,
      };
    });
    for (const entry of missing) yield fault(content, entry, "is missing from");
    after = next;
  }
}

export async function* findStrayEntries(
  contents: Content[],
  skipped: Skipped,
): AsyncGenerator<Fault> {
  let after: LiveEntry | undefined;
  do {
    const { faults, last } = await host().database.snapshot(async () => {
      const entries = await liveEntriesAfter(after);
      return { faults: await findStrays(contents, entries, skipped), last: entries.at(-1) };
    });
    yield* faults;
    after = last;
  } while (after);
}

interface LiveEntry extends Mention {
  list: string;
}

function liveEntriesAfter(after: LiveEntry | undefined): Promise<LiveEntry[]> {
  const list = after?.list ?? "00000000-0000-0000-0000-000000000000";
  return rows<LiveEntry>(sql`
    select list, name, item, encode(key, 'hex') as hex from (
      select list, key, item from entries
      where removed is null and (list, key) > (${list}::uuid, ${bytes(after?.hex ?? LOWEST_KEY)})
      order by list, key limit ${BATCH_SIZE}
    ) as batch join lists on lists.id = batch.list
    order by list, key`);
}

async function findStrays(
  contents: Content[],
  entries: LiveEntry[],
  skipped: Skipped,
): Promise<Fault[]> {
  const contentOf = ({ name }: LiveEntry): Content => {
    const content = contents.find(({ kinds }) => kinds.includes(kindOf(name)));
    if (!content) throw new Error(`Nothing says what belongs in the list ${name}.`);
    return content;
  };

  const faults: Fault[] = [];
  for (const [content, own] of groupBy(entries, contentOf)) {
    if (!isChecked(content) || (await mustSkip(content, skipped))) continue;
    const due = new Set((await content.entriesOf(own)).map(({ list, key }) => list.id + key));
    for (const { name, hex: key } of own.filter(({ list, hex }) => !due.has(list + hex))) {
      faults.push(
        fault(content, { list: namedList(name), key }, "should not stand where it is in"),
      );
    }
  }
  return faults;
}

async function mustSkip({ kinds, isBehind }: ListContent, skipped: Skipped): Promise<boolean> {
  if (!(await isBehind?.())) return false;
  for (const kind of kinds) skipped.add(kind);
  return true;
}

async function withoutEntry(entries: Entry[]): Promise<Entry[]> {
  const wanted = unnestRows(entries, {
    list: ["uuid", (entry) => entry.list.id],
    key: ["text", (entry) => entry.key],
  });
  const lists = distinct(entries.map(({ list }) => list));
  const present = await rows<{ list: string; key: Key }>(sql`
    select given.list, given.key from ${wanted} ${joinLists(lists, sql`given.list`)}
    where (
      select item from entries where list = lists.id and key = decode(given.key, 'hex') and removed is null
    ) is not null`);
  const found = new Set(present.map(({ list, key }) => list + key));
  return entries.filter(({ list, key }) => !found.has(list.id + key));
}

function fault(content: ListContent, entry: Entry, problem: string): Fault {
  return {
    description: `Item ${itemOf(entry.key)} ${problem} the list ${entry.list.name}.`,
    repair: () => replaceEntry(content, entry.list, entry.key),
  };
}

/** Reads the content again under the list's lock, so that a write made since the check stands. */
async function replaceEntry(content: ListContent, list: List, key: Key): Promise<void> {
  await host().database.transaction(async () => {
    await lockLists([list]);
    const item = itemOf(key);
    const entries = await content.entriesOf([{ name: list.name, item, hex: key }]);
    const add = entries.filter((entry) => entry.list.id === list.id && itemOf(entry.key) === item);
    await changeLockedLists({ remove: [{ list, key }], add });
  });
}
