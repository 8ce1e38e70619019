import { and, count, eq, sql, sum } from "drizzle-orm";
import { uploads } from "@/db/schema/media";
import { changeLooks } from "@/lib/accounts/change-account";
import type { Member } from "@/lib/accounts/viewer";
import { isRefusal, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { DAILY_UPLOAD_BYTES, DAILY_UPLOADS } from "@/lib/platform/limits";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { files } from "@/lib/platform/storage/files";
import { storedMediaOf } from "./attach";
import { downloadName, extensionOf } from "./formats";
import { encodeImage } from "./images";
import { inspect, type ReceivedFile } from "./inspect";
import { prepareFile } from "./prepare";
import { describeUpload, type ReadyUpload, type Upload } from "./stored";
import { holdOffSweeping, sweep } from "./sweep";
import { viewOfMedia, type MediaView } from "./view";

/** Checks and encodes a file, and stores nothing. */
export async function prepareUpload(owner: Member, received: ReceivedFile): Promise<ReadyUpload> {
  await refuseIfOverQuota(owner);
  return prepareFile(received, await inspect(received), owner.id);
}

export async function uploadMedia(
  owner: Member,
  ready: ReadyUpload,
  name?: string,
): Promise<MediaView> {
  return viewOfMedia(storedMediaOf(await keep(owner, withName(ready, name)), ""));
}

export function withName(ready: ReadyUpload, name: string | undefined): ReadyUpload {
  const extension = ready.kind === "file" && extensionOf(ready.file.name);
  return extension ? { ...ready, name: downloadName(name, extension) } : ready;
}

export type ProfileImage = "avatar" | "banner";

const NOT_AN_IMAGE: Record<ProfileImage, string> = {
  avatar: "An avatar must be an image.",
  banner: "A banner must be an image.",
};

export async function uploadProfileImage(
  owner: Member,
  use: ProfileImage,
  received: ReceivedFile,
): Promise<void> {
  await refuseIfOverQuota(owner);
  if ((await inspect(received)) !== "webp") {
    throw new Refusal("invalid_request", NOT_AN_IMAGE[use], { detail: "not_an_image" });
  }
  const picture = await encodeImage(received.path, use, owner.id);
  const { file } = await keep(owner, { kind: "image", file: picture });
  await changeLooks(owner.id, { [use]: file });
}

export async function removeProfileImage({ id }: Member, use: ProfileImage): Promise<void> {
  await changeLooks(id, { [use]: null });
}

async function refuseIfOverQuota(owner: Member): Promise<void> {
  const isRecent = sql`${uploads.createdAt} > now() - interval '1 day'`;
  const [today] = await db()
    .select({ files: count(), bytes: sum(uploads.bytes).mapWith(Number) })
    .from(uploads)
    .where(and(eq(uploads.ownerId, owner.id), isRecent));
  if (!today || (today.files < DAILY_UPLOADS && today.bytes < DAILY_UPLOAD_BYTES)) return;
  const message = `An account may upload ${DAILY_UPLOADS} files or ${DAILY_UPLOAD_BYTES / 2 ** 20} MB in a day.`;
  throw new Refusal("rate_limited", message, { detail: "too_many_uploads", retryAfter: 3600 });
}

/** The upload's row is written before its files, so that whatever is stored can be found and swept. */
export async function keep(owner: { id: Id }, ready: ReadyUpload): Promise<Upload> {
  const { file, preview = file } = ready;
  const upload = { id: newId(), ...describeUpload(ready) };
  await transaction(async () => {
    await holdOffSweeping();
    await tx()
      .insert(uploads)
      .values({ ...upload, ownerId: owner.id });
  });
  let hasStoredFile = false;
  try {
    await files().put(file.name, file.content);
    hasStoredFile = true;
    if (preview.name !== file.name) await files().put(preview.name, preview.content);
  } catch (error) {
    await takeBack(upload.id, hasStoredFile);
    throw error;
  }
  return upload;
}

/** Undoes an upload that the store did not take, so that it does not count against the quota. */
async function takeBack(id: Id, hasStoredFile: boolean): Promise<void> {
  const isThisOne = eq(uploads.id, id);
  if (!hasStoredFile) return void (await db().delete(uploads).where(isThisOne));
  // If the store cannot delete the file now either, this date leaves it to the next nightly sweep.
  await db()
    .update(uploads)
    .set({ createdAt: new Date(0) })
    .where(isThisOne);
  await transaction(() => sweep(id)).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
  });
}
