import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describePage } from "@/app/_lib/metadata";
import { partOr404 } from "@/app/_lib/part-or-404";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { Leaders, OwnRank } from "@/components/discovery/leaderboards/leaderboard";
import { withParams } from "@/components/platform/api/client";
import { buttonStyle } from "@/components/platform/ui/button";
import { Tabs } from "@/components/platform/ui/tabs";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { PERIODS } from "@/lib/discovery/leaderboards/boards";
import { DEFAULT_LEADERS, getLeaderboard } from "@/lib/discovery/leaderboards/get-leaderboard";
import { EXACT_RANKS } from "@/lib/platform/limits";

const path = "/leaderboard";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations();
  return describePage({
    title: t("sections.leaderboard"),
    description: t("leaderboard.text"),
    path,
    query: {},
  });
}

export default async function LeaderboardPage(props: RouteProps): Promise<ReactNode> {
  await partOr404("leaderboard");
  const t = await getTranslations();
  const query = await queryOf(props);
  const period = PERIODS.find((it) => it === query.period) ?? "week";
  const limit = query.limit === String(EXACT_RANKS) ? EXACT_RANKS : DEFAULT_LEADERS;
  const viewer = await currentViewer();
  const { leaders, own } = await getLeaderboard(viewer, { period, limit });

  const tabs = PERIODS.map((it) => ({
    label: t(`leaderboard.${it}`),
    href: withParams(path, { period: it }),
    isCurrent: it === period,
  }));
  return (
    <Shell title={t("sections.explore")} section="explore" cards={<SiteCards />}>
      <SectionTabs current="leaderboard" />
      <Tabs label={t("leaderboard.period")} tabs={tabs} isMinor />
      <div className="space-y-4 pt-4">
        <OwnRank own={own} viewer={viewer} />
        <Leaders leaders={leaders} viewer={viewer} />
        {leaders.length === DEFAULT_LEADERS && limit < EXACT_RANKS && (
          <a
            href={withParams(path, { period, limit: EXACT_RANKS })}
            className={buttonStyle("outline")}
          >
            {t("leaderboard.more", { count: EXACT_RANKS })}
          </a>
        )}
        <p className="text-detail text-muted">{t("leaderboard.text")}</p>
      </div>
    </Shell>
  );
}
