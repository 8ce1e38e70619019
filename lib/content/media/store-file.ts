// Stores a file that an import has on disk.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { fileTypeFromFile } from "file-type";
import { Refusal } from "@/lib/platform/errors";
import { files } from "@/lib/platform/storage/files";
import { FORMATS } from "./formats";
import { encodeImage, fitsAsPreview, measureImage, type Size } from "./images";
import { inspect, type ReceivedFile } from "./inspect";
import { prepareFile, unchanged } from "./prepare";
import { describeUpload, type ReadyUpload, type Stored, type Upload } from "./stored";
import { withName, type ProfileImage } from "./upload";

interface FileToStore {
  path: string;
  use: "post" | "card" | ProfileImage;
  previewPath?: string;
  /** Only a file with a name becomes a download. */
  name?: string;
}

/** Puts the file in the store, and gives its upload for the caller to insert. */
export async function storeFile(wanted: FileToStore): Promise<Omit<Upload, "id">> {
  const ready = await prepare(wanted);
  for (const file of new Set([ready.file, ready.preview ?? ready.file]))
    await files().put(file.name, file.content);
  return describeUpload(ready);
}

async function prepare({ path, use, previewPath, name }: FileToStore): Promise<ReadyUpload> {
  const received = await receive(path);
  if (use !== "post") return { kind: "image", file: await picture(received, use) };

  const extension = await inspect(received);
  const { kind } = FORMATS[extension];
  if (kind === "file" && !name) throw new Refusal("invalid_request", "A download needs a name.");
  if (kind !== "image") return withName(await prepareFile(received, extension), name);

  const file = await picture(received, "full");
  if (previewPath)
    return { kind, file, preview: await picture(await receive(previewPath), "preview") };
  return { kind, file, preview: fitsAsPreview(file) ? file : await encodeImage(path, "preview") };
}

/** A file that is named by its hash comes from an export. Encoding it again would only blur it. */
async function picture(received: ReceivedFile, size: Size): Promise<Stored> {
  const { path, digest } = received;
  if ((await inspect(received)) !== "webp")
    throw new Refusal("invalid_request", "It must be an image.");
  const isExported =
    basename(path) === `${digest}.webp` && (await fileTypeFromFile(path))?.ext === "webp";
  return isExported
    ? { ...(await unchanged(received, "webp")), ...(await measureImage(path)) }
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
