import { eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { accountNotes, NOTE_KINDS } from "@/db/schema/moderation";
import { accountSchema, handleSchema } from "@/lib/accounts/account";
import { accountColumns, getAccount } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor, type Slot } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { notesList } from "./entries";

export const noteSchema = z
  .object({
    id: z.string(),
    kind: z.enum(NOTE_KINDS),
    text: z.string(),
    author: accountSchema,
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Note" });
export type NoteView = z.output<typeof noteSchema>;

export const notesAboutAccount = defineList({
  params: z.object({ handle: handleSchema }),
  orders: ["newest", "oldest"],
  value: noteSchema,
  open: async ({ handle }) => ({ list: notesList((await getAccount(handle)).id) }),
  present: presentNotes,
});

/** The caller must have checked that the viewer is staff. */
export async function presentNotes(_viewer: Viewer, ids: Id[]): Promise<Slot<NoteView>[]> {
  const { id, kind, text, createdAt } = accountNotes;
  const notes = await db()
    .select({ id, kind, text, author: accountColumns, createdAt })
    .from(accountNotes)
    .innerJoin(accounts, eq(accounts.id, accountNotes.authorId))
    .where(isAnyOf(id, ids, "bigint"));
  return slotsFor(
    ids,
    notes.map((note) => ({ ...note, createdAt: note.createdAt.toISOString() })),
  );
}
