import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { attachments, uploads } from "@/db/schema/media";
import type { StoredMedia } from "@/db/schema/posts";
import type { Member } from "@/lib/accounts/viewer";
import { byId } from "@/lib/platform/collections";
import { Refusal } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { MAX_ALT_CHARACTERS, MAX_FILES } from "@/lib/platform/limits";
import { db, isAnyOf, tx } from "@/lib/platform/postgres/database";
import { textUpTo } from "@/lib/platform/validation";
import type { Upload } from "./stored";

export const chosenMediaSchema = z
  .array(z.strictObject({ id: idSchema, alt: textUpTo(MAX_ALT_CHARACTERS).default("") }))
  .max(MAX_FILES, `must be at most ${MAX_FILES} files`)
  .refine((all) => byId(all).size === all.length, "must not name an upload twice")
  .describe("Your own uploads, each with words for those who cannot see it.");
export type ChosenMedia = z.output<typeof chosenMediaSchema>;

/** Gives the member's chosen uploads in the form that a post stores. */
export async function findOwnMedia(owner: Member, chosen: ChosenMedia): Promise<StoredMedia[]> {
  if (chosen.length === 0) return [];
  const isChosen = isAnyOf(uploads.id, [...byId(chosen).keys()], "bigint");
  const own = byId(
    await db()
      .select()
      .from(uploads)
      .where(and(isChosen, eq(uploads.ownerId, owner.id))),
  );
  return chosen.map(({ id, alt }) => {
    const upload = own.get(id);
    if (upload) return storedMediaOf(upload, alt.trim());
    const message = `media: you have no upload ${id}`;
    throw new Refusal("invalid_request", message, { detail: "upload_gone" });
  });
}

export function storedMediaOf(upload: Upload, alt: string): StoredMedia {
  const { id, kind, file, preview, width, height, name, bytes, codec } = upload;
  return {
    id,
    kind,
    file,
    preview,
    width,
    height,
    alt,
    ...(name && { name, bytes }),
    ...(codec && { codec }),
  };
}

/** Keeps the uploads from being swept. */
export async function attach(postId: Id, media: { id: Id }[]): Promise<void> {
  if (media.length === 0) return;
  const values = media.map(({ id }) => ({ postId, uploadId: id }));
  await tx().insert(attachments).values(values).onConflictDoNothing();
}

export async function detachAllOf(owner: Id): Promise<void> {
  const own = tx().select({ id: uploads.id }).from(uploads).where(eq(uploads.ownerId, owner));
  await tx().delete(attachments).where(inArray(attachments.uploadId, own));
}
