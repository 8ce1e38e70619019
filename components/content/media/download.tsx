import type { ReactNode } from "react";
import type { MediaView } from "@/lib/content/media/view";

const sizeOf = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

export function Download({
  file: { url, name, bytes },
  label,
}: {
  file: MediaView;
  label?: string;
}): ReactNode {
  return (
    <a href={url} download className="download">
      <bdi>{name ?? label}</bdi>
      {bytes && <span>{sizeOf(bytes)}</span>}
    </a>
  );
}
