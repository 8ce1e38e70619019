import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { PostList } from "@/components/content/posts/post-list";
import { NextStep } from "@/components/platform/ui/next-step";
import { Shell } from "@/components/site/shell";
import { ownBookmarks } from "@/lib/content/reactions/bookmarks";

const path = "/bookmarks";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("sections"))("bookmarks") };
}

export default async function BookmarksPage(props: RouteProps): Promise<ReactNode> {
  await memberOrSignIn(path);
  const t = await getTranslations("sections");
  const label = t("bookmarks");
  const query = await queryOf(props);
  const start = await loadList(ownBookmarks, { endpoint: "/me/bookmarks", path, query });
  return (
    <Shell title={label} section="bookmarks">
      <PostList
        start={start}
        label={label}
        whenEmpty={<NextStep href="/trending">{t("explore")}</NextStep>}
        showContext
      />
    </Shell>
  );
}
