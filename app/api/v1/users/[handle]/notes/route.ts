import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";
import { valueOf } from "@/lib/lists/page";
import { noteSchema, notesAboutAccount, presentNotes } from "@/lib/moderation/notes/read-notes";
import { addNote, newNoteSchema } from "@/lib/moderation/notes/write-note";
import { found } from "@/lib/platform/errors";

export const GET = listEndpoint(
  "The warnings and notes about an account",
  notesAboutAccount,
  "moderator",
);

export const POST = endpoint({
  summary: "Warn a member, or leave a note about them for staff",
  access: "moderator",
  params: z.object({ handle: handleSchema }),
  body: json(newNoteSchema),
  answer: z.object({ note: noteSchema }),
  status: 201,
  async handle({ viewer, params, body }) {
    const [slot] = await presentNotes(viewer, [await addNote(viewer, params.handle, body)]);
    return { note: found(valueOf(slot), "note") };
  },
});
