import { z } from "zod";
import { MEDIA_KINDS, type StoredMedia } from "@/db/schema/posts";
import { privateUrlOf, publicUrlOf } from "@/lib/platform/storage/url";

export const mediaSchema = z
  .object({
    id: z.string(),
    kind: z.enum(MEDIA_KINDS).describe("A `file` is a download."),
    url: z.string(),
    previewUrl: z.string().describe("A smaller copy of an image."),
    width: z
      .int()
      .nullable()
      .describe("Null for a download, and for a video whose size is not known."),
    height: z.int().nullable(),
    alt: z.string(),
    name: z.string().optional().describe("Of a download."),
    bytes: z.int().optional().describe("Of a download."),
    mayNotPlay: z.literal(true).optional().describe("Some browsers may lack the video's codec."),
    isInline: z.literal(true).optional().describe("The post's `html` shows the image."),
  })
  .meta({ id: "Media" });
export type MediaView = z.output<typeof mediaSchema>;

const PLAYED_EVERYWHERE = ["avc", "vp8", "vp9"];

export function viewOfMedia(stored: StoredMedia, { isPublic = false } = {}): MediaView {
  const { id, kind, file, preview, width, height, alt, name, bytes, codec = "" } = stored;
  const urlOf = isPublic ? publicUrlOf : privateUrlOf;
  const view = { id, kind, url: urlOf(file), previewUrl: urlOf(preview), width, height, alt };
  if (name) return { ...view, url: `${view.url}?name=${encodeURIComponent(name)}`, name, bytes };
  return kind === "video" && !PLAYED_EVERYWHERE.includes(codec)
    ? { ...view, mayNotPlay: true }
    : view;
}
