import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { partOr404 } from "@/app/_lib/part-or-404";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { RecommendedList } from "@/components/discovery/feeds/recommended-list";
import { NextStep } from "@/components/platform/ui/next-step";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { recommendedPosts } from "@/lib/discovery/feeds/recommended";

const path = "/recommended";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("sections"))("recommended") };
}

export default async function RecommendedPage(props: RouteProps): Promise<ReactNode> {
  await partOr404("recommended");
  await memberOrSignIn(path);
  const t = await getTranslations("sections");
  const label = t("recommended");
  const start = await loadList(recommendedPosts, {
    endpoint: path,
    path,
    query: await queryOf(props),
  });
  return (
    <Shell title={t("home")} section="home" cards={<SiteCards />}>
      <RecommendedList
        start={start}
        label={label}
        intro={<SectionTabs current="recommended" />}
        whenEmpty={<NextStep href="/latest">{t("latest")}</NextStep>}
      />
    </Shell>
  );
}
