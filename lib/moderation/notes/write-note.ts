import { and, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { accountNotes, NOTE_KINDS } from "@/db/schema/moderation";
import { getAccount } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { changeLists } from "@/lib/lists/change-lists";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { reasonSchema } from "../reason";
import { lockMember } from "../set-status";
import { entryOfNote, type Note } from "./entries";

export const newNoteSchema = z.strictObject({
  kind: z
    .enum(NOTE_KINDS, "must be warning or note")
    .describe("The member is told of a warning. Only staff see a note."),
  text: reasonSchema,
});

export async function addNote(
  moderator: Member,
  handle: string,
  { kind, text }: z.output<typeof newNoteSchema>,
): Promise<Id> {
  const { id: accountId } = await getAccount(handle);
  return transaction(async () => {
    await lockMember(accountId);
    const id = await insertNote({
      accountId,
      authorId: moderator.id,
      kind,
      text,
      createdAt: new Date(),
    });
    // The log is never changed, so it leaves out a note's text. A warning's notification takes its text from there.
    await writeLog(
      moderator,
      kind === "warning"
        ? { action: "warn", accountId, details: { reason: text } }
        : { action: "add_note", accountId },
    );
    return id;
  });
}

export async function insertNote(fields: Omit<Note, "id">): Promise<Id> {
  const note = { ...fields, id: newId() };
  await tx().insert(accountNotes).values(note);
  await changeLists({ add: [entryOfNote(note)] });
  return note.id;
}

export async function deleteNote(moderator: Member, handle: string, id: Id): Promise<void> {
  const { id: accountId } = await getAccount(handle);
  await transaction(async () => {
    await lockMember(accountId);
    const [note] = await drop(and(eq(accountNotes.id, id), eq(accountNotes.accountId, accountId)));
    found(note, "note");
    await writeLog(moderator, { action: "delete_note", accountId });
  });
}

/** For an account that is being deleted. What it wrote about others stays. */
export async function forgetNotesAbout(account: Id): Promise<void> {
  await transaction(() => drop(eq(accountNotes.accountId, account)));
}

async function drop(filter: SQL | undefined): Promise<Note[]> {
  const dropped = await tx().delete(accountNotes).where(filter).returning();
  await changeLists({ remove: dropped.map(entryOfNote) });
  return dropped;
}
