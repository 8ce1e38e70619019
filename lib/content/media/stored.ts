// An upload's files, ready to be put in the store.
import type { uploads } from "@/db/schema/media";

export interface Stored {
  name: string;
  content: Blob;
  width?: number;
  height?: number;
  codec?: string;
}

export type Upload = Omit<typeof uploads.$inferSelect, "ownerId" | "createdAt">;

export interface ReadyUpload {
  kind: Upload["kind"];
  file: Stored;
  preview?: Stored;
  /** What a download is saved as. */
  name?: string;
}

export function describeUpload({
  kind,
  file,
  preview = file,
  name,
}: ReadyUpload): Omit<Upload, "id"> {
  const { width = null, height = null, codec = null } = file;
  const bytes = file.content.size + (preview === file ? 0 : preview.content.size);
  return {
    kind,
    file: file.name,
    preview: preview.name,
    width,
    height,
    bytes,
    codec,
    name: name ?? null,
  };
}
