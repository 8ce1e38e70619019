import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { withParams } from "@/components/api/client";
import { PostList } from "@/components/posts/post-list";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { ownBookmarks } from "@/lib/reactions/bookmarks";

const path = "/bookmarks";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("sections"))("bookmarks") };
}

export default async function BookmarksPage(props: RouteProps): Promise<ReactNode> {
  if ((await currentViewer()).id === null) redirect(withParams("/sign-in", { next: path }));
  const t = await getTranslations("sections");
  const label = t("bookmarks");
  const query = await queryOf(props);
  const start = await loadList(ownBookmarks, { endpoint: "/me/bookmarks", path, query });
  const intro = (
    <>
      <SectionTabs current="bookmarks" />
      <Heading title={label}>{t("bookmarksText")}</Heading>
    </>
  );
  return (
    <Shell running={{ label, href: path }}>
      <PostList start={start} label={label} intro={intro} showContext />
    </Shell>
  );
}
