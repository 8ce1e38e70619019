"use client";

import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { useState, type CSSProperties, type ReactNode } from "react";
import type { MediaView } from "@/lib/content/media/view";
import { isPlainClick } from "../../platform/ui/is-plain-click";
import { onDemand } from "../../platform/ui/on-demand";

const Lightbox = onDemand(async () => (await import("./lightbox")).Lightbox);

const MAX_HEIGHT_REM = 28;
/** By the number of images. More than four are squares, three to a row. */
const GRIDS: Record<number, string> = {
  1: "",
  2: "aspect-2/1 grid-cols-2",
  3: "aspect-16/9 grid-cols-2 grid-rows-2 *:first:row-span-2",
  4: "aspect-16/10 grid-cols-2 grid-rows-2",
};

/** Every box has its size before its file arrives, so the text around it never moves. */
export function Gallery({ media }: { media: MediaView[] }): ReactNode {
  const t = useTranslations("media");
  const [opened, setOpened] = useState<MediaView>();
  const images = media.filter(({ kind }) => kind === "image");
  const videos = media.filter(({ kind }) => kind === "video");

  return (
    <div className="space-y-2">
      <div
        style={images.length === 1 && images[0] ? boxOf(images[0]) : undefined}
        className={clsx(
          "grid gap-0.5 overflow-hidden rounded-xl border border-line empty:hidden",
          GRIDS[images.length] ?? "grid-cols-3 *:aspect-square",
        )}
      >
        {images.map((image) => (
          <a
            key={image.id}
            href={image.url}
            className="relative isolate cursor-zoom-in bg-wash -outline-offset-3 *:-z-10"
            onClick={(event) => {
              if (!isPlainClick(event)) return;
              event.preventDefault();
              setOpened(image);
            }}
          >
            <img
              src={image.previewUrl}
              alt={image.alt || t("image")}
              loading="lazy"
              className="absolute inset-0 size-full object-cover"
            />
          </a>
        ))}
      </div>
      {videos.map(({ id, url, alt }) => (
        <video
          key={id}
          src={url}
          aria-label={alt || t("video")}
          controls
          preload="metadata"
          className="aspect-video w-full rounded-xl bg-[black]"
        />
      ))}
      {opened && <Lightbox images={images} first={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

/** A very long or very flat image is cropped here, and whole in the lightbox. */
function boxOf({ width, height }: MediaView): CSSProperties {
  const aspectRatio = Math.min(Math.max((width ?? 1) / (height ?? 1), 0.5), 4);
  return {
    aspectRatio,
    maxWidth: `min(${Math.max(width ?? 0, 96)}px, ${MAX_HEIGHT_REM * aspectRatio}rem)`,
  };
}
