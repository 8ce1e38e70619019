// What the site's settings change in every page.
import type { Metadata } from "next";
import type { Identity } from "@/components/site/providers";
import { documentsOf } from "@/lib/site/documents";
import { pictureUrl, type PictureFile } from "@/lib/site/look/picture-files";
import { partsOff } from "@/lib/site/parts";
import type { StoredSite } from "@/lib/site/site";

/** A logo at least this many times as wide as it is tall is taken to spell the site's name. */
const WIDE = 1.8;

export function identityOf(settings: StoredSite): Identity {
  const { name, logo, icon, links, landing } = settings;
  const logoUrl = logo ? pictureUrl("logo.webp", logo) : undefined;
  const isWide = logo !== null && logo.width >= WIDE * logo.height;
  const mark = icon && (isWide || !logo) ? pictureUrl("favicon.png", icon) : logoUrl;
  return {
    name,
    ...(mark && { mark }),
    ...(isWide && { logo: logoUrl }),
    documents: documentsOf(settings),
    links,
    off: partsOff(settings),
    home: landing === "auto" ? "/" : "/?tab=following",
  };
}

/** The site's own icon in this shape, or else Dogear's. */
export const iconUrl = ({ icon }: StoredSite, name: PictureFile): string =>
  icon ? pictureUrl(name, icon) : `/icons/${name}`;

/** Without an icon of the site's own, Next links to `icon.svg`. */
export const faviconOf = ({ icon }: StoredSite): Pick<Metadata, "icons"> =>
  icon ? { icons: { icon: { url: pictureUrl("favicon.png", icon), type: "image/png" } } } : {};
