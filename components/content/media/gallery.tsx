"use client";

import { useTranslations } from "next-intl";
import { Fragment, type CSSProperties, type ReactNode } from "react";
import type { MediaView } from "@/lib/content/media/view";
import { Download } from "./download";

/** Every box has its size before its file arrives, so the text around it never moves. */
export function Gallery({ media }: { media: MediaView[] }): ReactNode {
  const t = useTranslations("media");
  const images = media.filter(({ kind, isInline }) => kind === "image" && !isInline);
  return (
    <>
      {images[0] && (
        <div style={shapeOf(images[0])} data-count={images.length} className="gallery">
          {images.map(({ id, url, previewUrl, alt }) => (
            <a key={id} href={url} className="picture">
              <img src={previewUrl} alt={alt || t("image")} loading="lazy" />
            </a>
          ))}
        </div>
      )}
      {media.map((file) => (
        <Fragment key={file.id}>
          {file.kind === "video" && (
            <video
              src={file.url}
              aria-label={file.alt || t("video")}
              controls
              playsInline
              preload="metadata"
              style={shapeOf(file)}
            />
          )}
          {(file.name ?? file.mayNotPlay) && <Download file={file} label={t("mayNotPlay")} />}
        </Fragment>
      ))}
    </>
  );
}

/** The style sheet makes the box from these. */
const shapeOf = ({ width, height }: MediaView): CSSProperties =>
  ({ "--width": width, "--height": height }) as CSSProperties;
