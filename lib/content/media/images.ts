// An image is always encoded anew, which leaves behind its EXIF and whatever else was in the file.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Metadata, ResizeOptions, Sharp } from "sharp";
import { messageOf, Refusal } from "@/lib/platform/errors";
import { runTask } from "@/lib/platform/helpers/run-task";
import type { Task } from "@/lib/platform/helpers/task";
import { MAX_MEGAPIXELS } from "@/lib/platform/limits";

export interface Picture {
  name: string;
  content: Blob;
  width: number;
  height: number;
}

/** WebP holds nothing taller. Short of that, a long screenshot stays legible. */
const MAX_HEIGHT = 16_383;
const within = (width: number, height: number): ResizeOptions => {
  return { width, height, fit: "inside", withoutEnlargement: true };
};

const PREVIEW = { width: 960, height: 1920 };
const SIZES = {
  full: within(2560, MAX_HEIGHT),
  preview: within(PREVIEW.width, PREVIEW.height),
  avatar: { width: 256, height: 256, fit: "cover" },
  card: { width: 240, height: 240, fit: "cover" },
  banner: { width: 1500, height: 500, fit: "cover" },
} satisfies Record<string, ResizeOptions>;

/** Reads only the header, and refuses an image that is too large to decode. */
async function readHeader(path: string, animated: boolean): Promise<[Sharp, Metadata]> {
  // The image library is loaded on first use, since most commands never need it.
  const { default: sharp } = await import("sharp");
  // The library's cache would keep temporary files open, and no image is read again later.
  sharp.cache(false);
  const image = sharp(path, { animated, failOn: "error", limitInputPixels: false });

  // An animation's height is that of all its frames.
  const header = await image.metadata().catch(refuseAsBroken);
  const { width, height, pageHeight = height, format, isProgressive } = header;
  const perFrame = MAX_MEGAPIXELS[format === "jpeg" && !isProgressive ? "baselineJpeg" : "still"];
  const max = pageHeight < height ? MAX_MEGAPIXELS.animation : perFrame;
  if (width * height > max * 1e6 || width * pageHeight > perFrame * 1e6) {
    const message = `This image may have at most ${max} megapixels, in all its frames.`;
    throw new Refusal("too_large", message, { detail: "too_many_pixels" });
  }
  return [image, header];
}

export async function openImage(path: string, animated: boolean): Promise<Sharp> {
  const [image, { compression }] = await readHeader(path, animated);
  if (compression !== "hevc") return image;
  // sharp reads a HEIC file's header, but is shipped without its decoder.
  const [{ default: sharp }, { default: decode }] = [
    await import("sharp"),
    await import("heic-decode"),
  ];
  const { data, width, height } = await decode({ buffer: await readFile(path) }).catch(
    refuseAsBroken,
  );
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
}

export async function measureImage(path: string): Promise<Pick<Picture, "width" | "height">> {
  const [, { width, height, pageHeight }] = await readHeader(path, true);
  return { width, height: pageHeight ?? height };
}

export const fitsAsPreview = ({ width = 0, height = 0 }: Partial<Picture>): boolean =>
  width <= PREVIEW.width && height <= PREVIEW.height;

export type Size = keyof typeof SIZES;
type Encoded = Omit<Picture, "content"> & { bytes: Uint8Array<ArrayBuffer> };

/** A decoder may take seconds and hundreds of megabytes, or crash on a damaged file. */
export const encodeTask: Task<{ path: string; size: Size }, Encoded> = {
  name: "encode",
  helper: "images",
  run: ({ path, size }) => encode(path, size),
};

/** `owner` takes turns with the others whose images are waiting. */
export async function encodeImage(path: string, size: Size, owner = "import"): Promise<Picture> {
  const { bytes, ...picture } = await runTask(encodeTask, { path, size }, { owner });
  return { ...picture, content: new Blob([bytes]) };
}

async function encode(path: string, size: Size): Promise<Encoded> {
  const image = await openImage(path, size === "full" || size === "preview");
  const encoder = image.autoOrient().resize(SIZES[size]).webp({ effort: 2 });
  const { data, info } = await encoder.toBuffer({ resolveWithObject: true }).catch(refuseAsBroken);
  return {
    name: `${createHash("sha256").update(data).digest("hex")}.webp`,
    bytes: new Uint8Array(data),
    width: info.width,
    height: info.pageHeight ?? info.height,
  };
}

export function refuseAsBroken(error: unknown): never {
  const cause = messageOf(error)
    .split("\n", 1)[0]
    ?.replaceAll(/\S*\/\S*/g, "it");
  throw new Refusal("invalid_request", `The image is damaged: ${cause}`, { detail: "damaged" });
}
