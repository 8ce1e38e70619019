import { basename } from "node:path";
import { storeFile } from "@/lib/content/media/store-file";
import { isRefusal } from "@/lib/platform/errors";
import { filesOf, isItem, type ItemRecord, type SiteRecord } from "@/lib/transfer/records/record";
import { findByRef, ownRef } from "@/lib/transfer/records/refs";
import { noteWarning, type ImportResult } from "@/lib/transfer/records/result";
import { fileLabel, paragraphs } from "./text-to-markdown";

/** Names in the post's body a file that cannot be attached, such as a recording. It may be all that the post had. */
function nameInBody(record: ItemRecord, file: string, name: string): void {
  const shown = record.media?.find((it) => it.file === file);
  if (!shown) return;
  record.body = paragraphs(record.body, fileLabel(shown.alt || name));
}

/** Puts the files of new records in the media store. This is slow, so it runs before the batch's transaction. */
export async function storeFiles(batch: SiteRecord[], result: ImportResult): Promise<void> {
  const withFiles = batch.filter(({ paths }) => paths !== undefined);
  if (withFiles.length === 0) return;
  const known = await findByRef(withFiles.filter(isItem).flatMap((record) => ownRef(record) ?? []));

  for (const record of withFiles) {
    if (isItem(record) && known.has(ownRef(record) ?? "")) continue;
    const paths = new Map(Object.entries(record.paths ?? {}));
    record.stored = new Map();
    for (const { file, preview = "" } of filesOf(record)) {
      const path = paths.get(file);
      if (!path || record.stored.has(file)) continue;
      try {
        const use =
          record.type !== "account" ? "post" : file === record.avatar ? "avatar" : "banner";
        record.stored.set(file, await storeFile(path, use, paths.get(preview)));
      } catch (error) {
        if (!isRefusal(error) || error.code === "unavailable") throw error;
        noteWarning(result, "bad_file");
        if (isItem(record)) nameInBody(record, file, basename(path));
      }
    }
  }
}
