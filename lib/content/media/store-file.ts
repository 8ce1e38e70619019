// Stores a file that an import has on disk.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { Refusal } from "@/lib/platform/errors";
import { files } from "@/lib/platform/storage/files";
import { encodeImage, measureImage } from "./images";
import { inspect, isImage, type ReceivedFile } from "./inspect";
import {
  describeUpload,
  NOT_AN_IMAGE,
  unencoded,
  type ProfileImage,
  type Stored,
  type Upload,
} from "./upload";

/** Puts the file in the store, and gives its upload for the caller to insert. */
export async function storeFile(
  path: string,
  use: "post" | ProfileImage,
  previewPath?: string,
): Promise<Omit<Upload, "id">> {
  const received = await receive(path);
  const type = await inspect(received);
  if (use !== "post" && !isImage(type)) throw new Refusal("invalid_request", NOT_AN_IMAGE[use]);

  const file = isImage(type)
    ? await picture(received, use === "post" ? "full" : use)
    : await unencoded(received, type);
  const needsPreview = isImage(type) && use === "post";
  const preview = !needsPreview
    ? file
    : previewPath
      ? await picture(await receive(previewPath), "preview")
      : await encodeImage(path, "preview");
  await files().put(file.name, file.content);
  if (preview.name !== file.name) await files().put(preview.name, preview.content);
  return describeUpload(isImage(type) ? "image" : "video", file, preview);
}

/** A file that is named by its hash comes from an export. Encoding it again would only blur it. */
async function picture(
  received: ReceivedFile,
  size: Parameters<typeof encodeImage>[1],
): Promise<Stored> {
  const [{ path, digest }, type] = [received, await inspect(received)];
  const isExported = type === "image/webp" && basename(path) === `${digest}.webp`;
  return isExported
    ? { ...(await unencoded(received, type)), ...(await measureImage(path)) }
    : encodeImage(path, size);
}

export async function receive(path: string): Promise<ReceivedFile> {
  const hash = createHash("sha256");
  for await (const bytes of createReadStream(path)) hash.update(bytes as Buffer);
  return {
    path,
    size: (await stat(path)).size,
    digest: hash.digest("hex"),
    declaredType: undefined,
  };
}
