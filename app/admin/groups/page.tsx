import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { GroupList, NewGroup } from "@/components/moderation/admin/groups";
import { Panel } from "@/components/platform/ui/panel";
import { allGroups } from "@/lib/accounts/groups/read-groups";

export const generateMetadata = (): Promise<Metadata> => describeDesk("groups");

export default async function GroupsPage(props: RouteProps): Promise<ReactNode> {
  const { path, label, intro: tabs } = await openDesk("groups");
  const t = await getTranslations("groups");
  const start = await loadList(allGroups, {
    endpoint: "/groups",
    path,
    query: await queryOf(props),
  });
  const intro = (
    <>
      {tabs}
      <div className="bleed border-b border-line">
        <Panel title={t("new")} text={t("text")}>
          <NewGroup />
        </Panel>
      </div>
    </>
  );
  return (
    <DeskShell desk="groups">
      <GroupList {...{ start, label, intro }} />
    </DeskShell>
  );
}
