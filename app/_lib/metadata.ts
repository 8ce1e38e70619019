import type { Metadata } from "next";
import { withParams } from "@/components/platform/api/client";
import { pictureUrl } from "@/lib/site/look/picture-files";
import { site } from "@/lib/site/site";
import { feedPathOf } from "./atom";
import type { Query } from "./request";

interface PageFacts {
  title: string;
  description?: string;
  path: string;
  query: Query;
  hasFeed?: boolean;
}

/** A page's metadata. Its canonical link keeps what selects the content, and drops the pin and reading settings. */
export async function describePage({
  title,
  description,
  path,
  query,
  hasFeed,
}: PageFacts): Promise<Metadata> {
  const isPlain = !query.limit && !query.order && !query.author;
  const page =
    isPlain && /^[1-9]\d*$/.test(query.page ?? "") && query.page !== "1" ? query.page : undefined;
  const tab = ["replies", "threads", "media"].find((name) => name === query.tab);
  const url = withParams(path, { tab, page });
  const { name: siteName, icon } = await site.read();
  const images = icon ? pictureUrl("512.png", icon) : undefined;
  return {
    title,
    description,
    alternates: {
      canonical: url,
      types: hasFeed ? { "application/atom+xml": feedPathOf(path) } : {},
    },
    openGraph: { title, description, url, siteName, images, type: "website" },
  };
}
