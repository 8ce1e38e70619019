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

const LINK = /!?\[((?:\\.|[^\\[\]])*)\]\(<([^<>]*)>\)/g;

/**
 * A body may link to one of its files as `[label](<file>)`. An image then stands in that place, and any other file
 * below the text. A file that could not be stored keeps such a link, or else is named: it may be all that the post had.
 */
function placeInBody(record: ItemRecord, file: string, path: string): void {
  const [stored, target] = [record.stored?.get(file), `](<${file}>)`];
  const shown = record.media?.find((it) => it.file === file);
  if (!shown) return;
  if (!record.body.includes(target)) {
    if (!stored) record.body = paragraphs(record.body, fileLabel(shown.alt || basename(path)));
    return;
  }
  record.body = record.body.replaceAll(LINK, (link, label: string, to: string) => {
    if (to !== file || !stored) return link;
    return stored.kind === "image" ? `![${label}](/media/${stored.file})` : label;
  });
}

/** Puts the files of new records in the media store. This is slow, so it runs before the batch's transaction. */
export async function storeFiles(batch: SiteRecord[], result: ImportResult): Promise<void> {
  const withFiles = batch.filter(({ paths }) => paths !== undefined);
  if (withFiles.length === 0) return;
  const known = await findByRef(withFiles.filter(isItem).flatMap((record) => ownRef(record) ?? []));

  for (const record of withFiles) {
    if (isItem(record) && known.has(ownRef(record) ?? "")) continue;
    await (record.type === "site" ? drawPictures(record, result) : storeFilesOf(record, result));
  }
}

export async function storeFilesOf(record: SiteRecord, result: ImportResult): Promise<void> {
  const paths = new Map(Object.entries(record.paths ?? {}));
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
    }
    if (isItem(record)) placeInBody(record, file, path);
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
