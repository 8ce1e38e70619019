// The files that Dogear stores.
import type { StoredMedia } from "@/db/schema/posts";

type Format = { kind: StoredMedia["kind"]; type: string };

/** By the extension of the stored file. */
export const FORMATS = {
  webp: { kind: "image", type: "image/webp" },
  mp4: { kind: "video", type: "video/mp4" },
  // Browsers play it under this type, and some refuse its own.
  mov: { kind: "video", type: "video/mp4" },
  webm: { kind: "video", type: "video/webm" },
  pdf: { kind: "file", type: "application/pdf" },
  zip: { kind: "file", type: "application/zip" },
  txt: { kind: "file", type: "text/plain" },
} as const satisfies Record<string, Format>;
export type Extension = keyof typeof FORMATS;

/** A stored file is named by its SHA-256. */
export const STORED_NAME = new RegExp(`^[\\da-f]{64}\\.(${Object.keys(FORMATS).join("|")})$`);

export const extensionOf = (stored: string): Extension | undefined =>
  STORED_NAME.exec(stored)?.[1] as Extension | undefined;

/** No system runs a file with one of these endings when it is opened. */
const TEXT_ENDINGS = ["txt", "md", "log", "csv", "tsv", "json", "diff", "patch"];

/** The name under which a download is saved. Its ending always says what the file is. */
export function downloadName(given: string | null | undefined, extension: Extension): string {
  const name =
    given
      ?.replace(/^.*[/\\]/s, "")
      .replaceAll(/[\p{Cc}\p{Bidi_Control}]/gu, "")
      .trim() || "file";
  const endings = extension === "txt" ? TEXT_ENDINGS : [extension];
  return endings.some((it) => name.toLowerCase().endsWith(`.${it}`))
    ? name
    : `${name}.${extension}`;
}
