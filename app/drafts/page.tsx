import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { Tabs } from "@/components/platform/ui/tabs";
import { OwnPostList } from "@/components/publishing/drafts/own-post-list";
import { Shell } from "@/components/site/shell";
import { shelfList, SHELVES } from "@/lib/content/posts/entries";
import { ownPosts } from "@/lib/content/posts/own-posts";
import { sizesOf } from "@/lib/lists/peek";

const path = "/drafts";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("site"))("drafts"), robots: { index: false } };
}

export default async function DraftsPage(props: RouteProps): Promise<ReactNode> {
  const member = await memberOrSignIn(path);
  const t = await getTranslations();
  const query = await queryOf(props);
  const shelf = SHELVES.find((name) => name === query.tab) ?? "unpublished";
  const start = await loadList(ownPosts, {
    endpoint: `/me/posts/${shelf}`,
    path,
    params: { shelf },
    keep: { tab: shelf },
    query,
  });

  const sizes = await sizesOf(SHELVES.map((name) => shelfList(name, member.id)));
  const tabs = SHELVES.flatMap((name, at) => {
    const tab = {
      label: t(`drafts.${name}`),
      href: `${path}?tab=${name}`,
      isCurrent: name === shelf,
    };
    // Only an import makes private posts.
    return name === "private" && !sizes[at] ? [] : [{ ...tab, count: sizes[at] }];
  });
  const intro = <Tabs label={t("site.drafts")} tabs={tabs} />;
  return (
    <Shell title={t("site.drafts")}>
      <OwnPostList start={start} label={t(`drafts.${shelf}`)} intro={intro} />
    </Shell>
  );
}
