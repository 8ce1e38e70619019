import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { partOr404 } from "@/app/_lib/part-or-404";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { UnreadList } from "@/components/content/forums/unread-list";
import { NextStep } from "@/components/platform/ui/next-step";
import { Shell } from "@/components/site/shell";
import { unreadThreads } from "@/lib/discovery/dog-ears/unread-threads";

const path = "/unread";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("sections"))("unread"), robots: { index: false } };
}

export default async function UnreadPage(props: RouteProps): Promise<ReactNode> {
  await partOr404("forum");
  await memberOrSignIn(path);
  const t = await getTranslations();
  const label = t("sections.unread");
  const start = await loadList(unreadThreads, {
    endpoint: "/me/unread",
    path,
    query: await queryOf(props),
  });
  return (
    <Shell title={label} section="unread" cards={<SiteCards />}>
      <UnreadList
        {...{ start, label }}
        whenEmpty={<NextStep href="/threads">{t("site.toThreads")}</NextStep>}
      />
    </Shell>
  );
}
