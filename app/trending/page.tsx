import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { PostList } from "@/components/content/posts/post-list";
import { NextStep } from "@/components/platform/ui/next-step";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { trendingPosts } from "@/lib/content/posts/list-definitions";
import { isSwitchedOff } from "@/lib/site/switched-off";

const path = "/trending";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("sections");
  const query = await queryOf(props);
  return describePage({ title: t("trending"), description: t("trendingText"), path, query });
}

export default async function TrendingPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("sections");
  const label = t("trending");
  const start = await loadList(trendingPosts, {
    endpoint: path,
    path,
    query: await queryOf(props),
  });
  const next = (await isSwitchedOff("timeline")) ? "threads" : "latest";
  return (
    <Shell title={t("explore")} section="explore" cards={<SiteCards />}>
      <PostList
        start={start}
        label={label}
        intro={<SectionTabs current="trending" />}
        whenEmpty={<NextStep href={`/${next}`}>{t(next)}</NextStep>}
        showContext
      />
    </Shell>
  );
}
