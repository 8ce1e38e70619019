import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeImage } from "@/lib/content/media/images";
import { describeUpload, type Upload } from "@/lib/content/media/stored";
import { files } from "@/lib/platform/storage/files";
import { draw } from "./pictures";

export type StoredPictures = Map<string, Omit<Upload, "id">>;

/** Draws and stores each named picture once. They are small, so each file is its own preview. */
export async function storePictures(names: string[]): Promise<StoredPictures> {
  const stored: StoredPictures = new Map();
  const folder = await mkdtemp(join(tmpdir(), "dogear-demo-"));
  try {
    for (const name of new Set(names)) {
      const path = join(folder, `${name}.svg`);
      await writeFile(path, draw(name));
      const file = await encodeImage(path, "full");
      await files().put(file.name, file.content);
      stored.set(name, describeUpload({ kind: "image", file }));
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  return stored;
}
