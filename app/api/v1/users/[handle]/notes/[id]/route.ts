import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { endpoint } from "@/lib/http/endpoint";
import { deleteNote } from "@/lib/moderation/notes/write-note";
import { idSchema } from "@/lib/platform/ids/id";

export const DELETE = endpoint({
  summary: "Delete a warning or a note",
  access: "moderator",
  params: z.object({ handle: handleSchema, id: idSchema }),
  handle: ({ viewer, params }) => deleteNote(viewer, params.handle, params.id),
});
