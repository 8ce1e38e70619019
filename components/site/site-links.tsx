import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Identity } from "./providers";

/** The site's own pages, and the links that its admin has added. */
export function SiteLinks({
  documents,
  links,
  className,
}: Pick<Identity, "documents" | "links"> & { className: string }): ReactNode {
  const t = useTranslations("site");
  const own = documents.map((name) => ({ label: t(`documents.${name}`), url: `/${name}` }));
  return (
    <p className={`flex flex-wrap gap-x-3 text-detail text-muted ${className}`}>
      {[...own, ...links].map(({ label, url }, at) => (
        <a
          key={at}
          href={url}
          dir="auto"
          className="truncate py-0.5 hover:text-ink hover:underline pointer-coarse:py-3"
        >
          {label}
        </a>
      ))}
    </p>
  );
}
