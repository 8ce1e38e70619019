import { basename } from "node:path";
import { drawPicture } from "@/lib/content/media/site-pictures";
import { receive, storeFile } from "@/lib/content/media/store-file";
import { isRefusal } from "@/lib/platform/errors";
import { SITE_PICTURES } from "@/lib/site/look/picture-files";
import {
  filesOf,
  isItem,
  type ItemRecord,
  type RecordOf,
  type SiteRecord,
} from "@/lib/transfer/records/record";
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
    if (record.type === "site") {
      await drawPictures(record, result);
      continue;
    }
    record.stored = new Map();
    for (const { file, preview = "", name } of filesOf(record)) {
      const path = paths.get(file);
      if (!path || record.stored.has(file)) continue;
      try {
        const wanted = { path, use: useOf(file, record), previewPath: paths.get(preview), name };
        record.stored.set(file, await storeFile(wanted));
      } catch (error) {
        if (!isRefusal(error) || error.code === "unavailable") throw error;
        noteWarning(result, "bad_file");
        if (isItem(record)) nameInBody(record, file, basename(path));
      }
    }
  }
}

function useOf(file: string, record: SiteRecord): "post" | "card" | "avatar" | "banner" {
  if (record.type === "account") return file === record.avatar ? "avatar" : "banner";
  return isItem(record) && file === record.card?.image ? "card" : "post";
}

async function drawPictures(record: RecordOf<"site">, result: ImportResult): Promise<void> {
  const paths = new Map(Object.entries(record.paths ?? {}));
  for (const picture of SITE_PICTURES) {
    const path = paths.get(record[picture] ?? "");
    if (!path) continue;
    try {
      record.drawn = {
        ...record.drawn,
        [picture]: await drawPicture(picture, await receive(path)),
      };
    } catch (error) {
      if (!isRefusal(error) || error.code === "unavailable") throw error;
      noteWarning(result, "bad_file");
    }
  }
}
