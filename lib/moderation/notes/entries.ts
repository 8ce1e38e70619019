import { accountNotes } from "@/db/schema/moderation";
import { tableContent } from "@/lib/lists/check/table-content";
import { namedList, type Entry, type List } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";

/** A warning or a note about an account. */
export type Note = typeof accountNotes.$inferSelect;

export const notesList = (account: Id): List => namedList(`notes:${account}`);

export function entryOfNote({ id, accountId, createdAt }: Note): Entry {
  return { list: notesList(accountId), key: makeKey(createdAt.getTime(), id) };
}

export const noteContent = tableContent({
  kinds: ["notes"],
  id: accountNotes.id,
  select: () => db().select().from(accountNotes),
  entriesOf: (note) => [entryOfNote(note)],
});
