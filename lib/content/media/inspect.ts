import { openAsBlob } from "node:fs";
import { fileTypeFromFile } from "file-type";
import { Refusal } from "@/lib/platform/errors";
import { MAX_FILE_BYTES, MAX_IMAGE_BYTES } from "@/lib/platform/limits";
import type { Extension } from "./formats";

/** A request's body, in a temporary file. */
export interface ReceivedFile {
  path: string;
  size: number;
  /** SHA-256, in hex. */
  digest: string;
  /** The media type that the sender declared. */
  declaredType: string | undefined;
}

const IMAGES = ["jpg", "png", "apng", "gif", "webp", "avif", "heic"];

/** What each accepted format is stored as, by the name that `file-type` gives it. */
const STORED_AS: Record<string, Extension> = {
  ...Object.fromEntries(IMAGES.map((name) => [name, "webp"])),
  ...{ mp4: "mp4", m4v: "mp4", "3gp": "mp4", mov: "mov", webm: "webm", pdf: "pdf", zip: "zip" },
};

/** A text that is sent as one of these is a page or a drawing, or an error that was saved as a picture. */
const NOT_PLAIN_TEXT = /^(image\/|video\/|audio\/|text\/html$|application\/(pdf|zip|xhtml\+xml)$)/;
const TEXT_SAMPLE_BYTES = 8192;

const isImage = (type: string | undefined): boolean => type?.startsWith("image/") ?? false;

export const maxBytesOf = (type: string | undefined): number =>
  isImage(type) ? MAX_IMAGE_BYTES : MAX_FILE_BYTES;

export function tooLarge(type: string | undefined): Refusal {
  const what = isImage(type) ? "An image" : "A file";
  const message = `${what} may be at most ${maxBytesOf(type) / 2 ** 20} MB.`;
  return new Refusal("too_large", message, { detail: "file_too_large" });
}

/** Says by its content what a file will be stored as. No decoder sees a file that has not passed here. */
export async function inspect({ path, size, declaredType = "" }: ReceivedFile): Promise<Extension> {
  const actual = await fileTypeFromFile(path).catch(() => undefined);
  const extension = STORED_AS[actual?.ext ?? ""];
  if (extension && size > maxBytesOf(actual?.mime)) throw tooLarge(actual?.mime);
  if (extension) return extension;
  if (!NOT_PLAIN_TEXT.test(declaredType) && (await isText(path))) return "txt";

  if (!actual && /^(image\/(?!svg)|video\/|application\/(pdf|zip)$)/.test(declaredType)) {
    const message = `The file is sent as ${declaredType}, but its content is not that.`;
    throw new Refusal("invalid_request", message, { detail: "wrong_type" });
  }
  const message =
    "The file is not a JPEG, PNG, GIF, WebP, AVIF or HEIC image, an MP4, MOV or WebM video, a PDF, a zip or plain text.";
  throw new Refusal("invalid_request", message, { detail: "unsupported_type" });
}

/** Text in any encoding has no NUL, unless it starts with the mark of UTF-16. */
async function isText(path: string): Promise<boolean> {
  const start = Buffer.from(
    await (await openAsBlob(path)).slice(0, TEXT_SAMPLE_BYTES).arrayBuffer(),
  );
  return (
    start.length > 0 && (!start.includes(0) || /^(fffe|feff)/.test(start.toString("hex", 0, 2)))
  );
}
