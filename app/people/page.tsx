import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { RequestList } from "@/components/accounts/relations/own-followers";
import { PeopleList } from "@/components/accounts/relations/people-list";
import { Suggestions } from "@/components/accounts/relations/suggestions";
import { Tabs } from "@/components/platform/ui/tabs";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { suggestFollows, type Suggestion } from "@/lib/accounts/relations/closeness";
import { requestsList } from "@/lib/accounts/relations/entries";
import { ownBlocks, ownFollowRequests, ownMutes } from "@/lib/accounts/relations/list-definitions";
import type { Member } from "@/lib/accounts/viewer";
import { getLeaderboard } from "@/lib/discovery/leaderboards/get-leaderboard";
import { sizesOf } from "@/lib/lists/peek";
import { isSwitchedOff } from "@/lib/site/switched-off";

const path = "/people";
const MAX_LEADERS = 20;
const TABS = ["suggestions", "follow-requests", "mutes", "blocks"] as const;
const LISTS = { "follow-requests": ownFollowRequests, mutes: ownMutes, blocks: ownBlocks };

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("follows"))("people") };
}

export default async function PeoplePage(props: RouteProps): Promise<ReactNode> {
  const member = await memberOrSignIn(path);
  const t = await getTranslations("follows");
  const query = await queryOf(props);
  const tab = TABS.find((it) => it === query.tab) ?? "suggestions";
  const [requests = 0] = await sizesOf([requestsList(member.id)]);
  const tabs = TABS.filter((it) => it !== "follow-requests" || requests > 0 || it === tab).map(
    (it) => ({
      label: t(it),
      count: (it === "follow-requests" && requests) || undefined,
      href: `${path}?tab=${it}`,
      isCurrent: it === tab,
    }),
  );
  const intro = (
    <>
      <SectionTabs current="people" />
      <Tabs label={t("label")} tabs={tabs} isMinor />
    </>
  );

  const title = (await getTranslations("sections"))("explore");
  const frame = { title, section: "explore", cards: <SiteCards /> } as const;
  if (tab === "suggestions") {
    return (
      <Shell {...frame}>
        {intro}
        <Suggestions
          hasTimeline={!(await isSwitchedOff("timeline"))}
          suggestions={await suggestionsFor(member)}
        />
      </Shell>
    );
  }
  const start = await loadList(LISTS[tab], { endpoint: `/me/${tab}`, path, keep: { tab }, query });
  const People = tab === "follow-requests" ? RequestList : PeopleList;
  return (
    <Shell {...frame}>
      <People start={start} label={t(tab)} intro={intro} />
    </Shell>
  );
}

/** A member whose follows suggest nobody is shown the accounts with the most points. */
async function suggestionsFor(member: Member): Promise<Suggestion[]> {
  const suggested = await suggestFollows(member);
  if (suggested.length > 0) return suggested;
  const { leaders } = await getLeaderboard(member, { period: "all", limit: MAX_LEADERS });
  return leaders
    .filter(({ account }) => account.id !== member.id)
    .map(({ account }) => ({ account, mutuals: { count: 0, accounts: [] } }));
}
