import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { partOr404 } from "@/app/_lib/part-or-404";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { ForumList } from "@/components/content/forums/forum-list";
import { NewForum } from "@/components/content/forums/new-forum";
import { Shell } from "@/components/site/shell";
import { allForums } from "@/lib/content/forums/list-definitions";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("forums");
  return describePage({ title: t("title"), path: "/forums", query: await queryOf(props) });
}

export default async function ForumsPage(props: RouteProps): Promise<ReactNode> {
  await partOr404("forum");
  const t = await getTranslations("forums");
  const query = await queryOf(props);
  const start = await loadList(allForums, { endpoint: "/forums", path: "/forums", query });
  return (
    <Shell title={t("title")} section="forums" actions={<NewForum />} cards={<SiteCards />}>
      <ForumList start={start} label={t("title")} />
    </Shell>
  );
}
