import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { PostList } from "@/components/content/posts/post-list";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { latestPosts } from "@/lib/discovery/feeds/latest";

const path = "/latest";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("sections");
  return describePage({
    title: t("latest"),
    description: t("latestText"),
    path,
    query: await queryOf(props),
  });
}

export default async function LatestPage(props: RouteProps): Promise<ReactNode> {
  const label = (await getTranslations("sections"))("latest");
  const start = await loadList(latestPosts, { endpoint: path, path, query: await queryOf(props) });
  const isMember = (await currentViewer()).id !== null;
  return (
    <Shell title={label} section={isMember ? "home" : "latest"} cards={<SiteCards />}>
      <PostList
        start={start}
        label={label}
        intro={<SectionTabs current="latest" />}
        showContext
        showsOwnPosts
      />
    </Shell>
  );
}
