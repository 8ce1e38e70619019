import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { DemoTour } from "@/components/content/forums/demo-tour";
import { PostList } from "@/components/content/posts/post-list";
import { buttonStyle } from "@/components/platform/ui/button";
import { NextStep } from "@/components/platform/ui/next-step";
import { Greeted } from "@/components/site/greeting";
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
import { Welcome } from "./_lib/welcome";
import AboutPage from "./about/page";
import ForumsPage from "./forums/page";
import LatestPage from "./latest/page";
import { AllThreads } from "./threads/all-threads";
import ThreadsPage from "./threads/page";
import TrendingPage from "./trending/page";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("site");
  const { name, description } = await site.read();
  return describePage({
    title: name,
    description: description || t("description"),
    path: "/",
    query: await queryOf(props),
  });
}

const LANDING_PAGES = {
  threads: ThreadsPage,
  forums: ForumsPage,
  latest: LatestPage,
  trending: TrendingPage,
  about: AboutPage,
};

/** The landing page that the admin chose. Without a choice, a member who follows someone gets Home. */
export default async function FrontPage(props: RouteProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  const query = await queryOf(props);
  const { landing, timeline, welcome } = await site.read();
  if (viewer.id !== null && timeline) {
    const [follows] = await sizesOf([followingList(viewer.id)]);
    const isDefault = landing === "auto" && Boolean(follows);
    const isAskedFor = query.tab ?? query.around ?? query.cursor ?? query.date ?? query.pin;
    if (isDefault || isAskedFor) return <Home query={query} keepsTab={!isDefault} />;
  }

  const Page = landing === "auto" ? WhatIsNew : LANDING_PAGES[landing];
  const page = <Page {...props} />;
  if (viewer.id !== null || welcome === "") return page;
  return <Greeted greeting={<Welcome />}>{page}</Greeted>;
}

/** The site's threads or, if it has none, its latest posts. */
async function WhatIsNew(props: RouteProps): Promise<ReactNode> {
  const { forum, timeline } = await site.read();
  const [threads] = await sizesOf([allThreadsByDateList()]);
  if (!forum || (timeline && !threads)) return <LatestPage {...props} />;
  const tour = (await demoSetting.read())?.tour;
  const isVisitor = (await currentViewer()).id === null;
  const greeting = isVisitor ? tour && <DemoTour {...tour} /> : timeline && <FollowSomeone />;
  return <AllThreads query={await queryOf(props)} greeting={greeting} />;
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
