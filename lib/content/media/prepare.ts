// Makes a file that has been received into what is stored.
import { openAsBlob } from "node:fs";
import { FORMATS, type Extension } from "./formats";
import { encodeImage, fitsAsPreview } from "./images";
import type { ReceivedFile } from "./inspect";
import type { ReadyUpload, Stored } from "./stored";
import { prepareVideo } from "./videos";

export async function prepareFile(
  received: ReceivedFile,
  extension: Extension,
  owner = "import",
): Promise<ReadyUpload> {
  const [{ path }, { kind }] = [received, FORMATS[extension]];
  if (kind === "file") return { kind, file: await unchanged(received, extension) };
  if (kind === "video") return { kind, file: await prepareVideo(path, extension, owner) };
  const file = await encodeImage(path, "full", owner);
  return {
    kind,
    file,
    preview: fitsAsPreview(file) ? file : await encodeImage(path, "preview", owner),
  };
}

export async function unchanged(
  { path, digest }: ReceivedFile,
  extension: Extension,
): Promise<Stored> {
  return { name: `${digest}.${extension}`, content: await openAsBlob(path) };
}
