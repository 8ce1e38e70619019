import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { DemoTour } from "@/components/content/forums/demo-tour";
import { PostList } from "@/components/content/posts/post-list";
import { buttonStyle } from "@/components/platform/ui/button";
import { NextStep } from "@/components/platform/ui/next-step";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { followingList } from "@/lib/accounts/relations/entries";
import { allThreadsByDateList } from "@/lib/content/forums/entries";
import { home } from "@/lib/discovery/feeds/home";
import { demoSetting } from "@/lib/lab/demo/demo";
import { sizesOf } from "@/lib/lists/peek";
import { site } from "@/lib/site/site";
import { loadList } from "./_lib/load-list";
import { describePage } from "./_lib/metadata";
import { currentViewer, queryOf, type Query, type RouteProps } from "./_lib/request";
import { SiteCards } from "./_lib/site-cards";
import LatestPage from "./latest/page";
import { AllThreads } from "./threads/all-threads";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("site");
  const { name } = await site.read();
  return describePage({
    title: name,
    description: t("description"),
    path: "/",
    query: await queryOf(props),
  });
}

/** A member's Home. Whoever follows nobody gets the site's threads instead or, if it has none, its latest posts. */
export default async function FrontPage(props: RouteProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  const query = await queryOf(props);
  if (viewer.id !== null) {
    const [follows] = await sizesOf([followingList(viewer.id)]);
    const isAskedFor = query.tab ?? query.around ?? query.cursor ?? query.date ?? query.pin;
    if (follows || isAskedFor) return <Home query={query} keepsTab={!follows} />;
  }

  const [threads] = await sizesOf([allThreadsByDateList()]);
  if (!threads) return <LatestPage {...props} />;
  const tour = (await demoSetting.read())?.tour;
  const greeting = viewer.id === null ? tour && <DemoTour {...tour} /> : <FollowSomeone />;
  return <AllThreads {...{ query, greeting }} />;
}

async function Home({ query, keepsTab }: { query: Query; keepsTab: boolean }): Promise<ReactNode> {
  const t = await getTranslations();
  const label = t("sections.home");
  const keep = { tab: keepsTab ? "following" : undefined };
  const start = await loadList(home, { endpoint: "/home", path: "/", keep, query });
  return (
    <Shell title={label} section="home" cards={<SiteCards />}>
      <PostList
        {...{ start, label }}
        intro={<SectionTabs current="following" />}
        whenEmpty={<NextStep href="/people">{t("follows.suggestions")}</NextStep>}
        showContext
        showsOwnPosts
        hasDogEar
      />
    </Shell>
  );
}

async function FollowSomeone(): Promise<ReactNode> {
  const t = await getTranslations("follows");
  return (
    <p className="bleed flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b border-line bg-paper py-3 text-sm">
      {t("nobodyYet")}
      <a href="/people" className={buttonStyle("outline")}>
        {t("suggestions")}
      </a>
    </p>
  );
}
