import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describePage } from "@/app/_lib/metadata";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { Button } from "@/components/platform/ui/button";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { pathOfTag } from "@/lib/content/markdown/hashtags";
import { findTags } from "@/lib/discovery/tags/find-tags";
import { MAX_LISTED_TAGS, MAX_QUERY_CHARACTERS } from "@/lib/platform/limits";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations();
  return describePage({
    title: t("sections.tags"),
    description: t("tags.text"),
    path: "/tags",
    query: {},
  });
}

export default async function TagsPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations();
  const { prefix = "" } = await queryOf(props);
  const tags = await findTags(prefix.slice(0, MAX_QUERY_CHARACTERS), MAX_LISTED_TAGS);
  return (
    <Shell title={t("sections.explore")} section="explore" cards={<SiteCards />}>
      <SectionTabs current="tags" />
      <form role="search" action="/tags" className="flex gap-2 py-4">
        <input
          type="search"
          name="prefix"
          dir="auto"
          defaultValue={prefix}
          aria-label={t("tags.find")}
          placeholder={t("tags.find")}
          className="card min-w-0 grow rounded-lg px-3 py-2 placeholder:text-muted"
        />
        <Button type="submit" look="outline" className="h-10.5">
          {t("search.title")}
        </Button>
      </form>
      <ul className="grid grid-cols-2 gap-2 pb-4 sm:grid-cols-3">
        {tags.map(({ tag, posts }) => (
          <li key={tag}>
            <a href={pathOfTag(tag)} className="card block px-3 py-2 hover:bg-wash">
              <span className="block truncate font-semibold">
                <bdi>#{tag}</bdi>
              </span>
              <span className="text-detail text-muted">{t("tags.posts", { count: posts })}</span>
            </a>
          </li>
        ))}
      </ul>
      <p className="pb-4 text-detail text-muted">
        {t(tags.length > 0 ? "tags.text" : "tags.none")}
      </p>
    </Shell>
  );
}
