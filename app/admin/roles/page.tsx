import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { RoleForm } from "@/components/moderation/admin/role-form";
import { SecondFactorRule } from "@/components/moderation/admin/second-factors";
import { RosterList } from "@/components/moderation/roster-list";
import { Panel } from "@/components/platform/ui/panel";
import { signInRules } from "@/lib/accounts/sign-in-rules";
import { rosterAccounts } from "@/lib/moderation/rosters";

export const generateMetadata = (): Promise<Metadata> => describeDesk("roles");

export default async function RolesPage(props: RouteProps): Promise<ReactNode> {
  const { path, label, intro: tabs } = await openDesk("roles");
  const start = await loadList(rosterAccounts, {
    endpoint: "/rosters/staff",
    path,
    params: { roster: "staff" },
    query: await queryOf(props),
  });
  const intro = (
    <>
      <div className="border-b border-line">{tabs}</div>
      <SecondFactorRule rules={await signInRules.read()} />
      <Panel title={(await getTranslations("admin"))("giveRole")}>
        <RoleForm />
      </Panel>
    </>
  );
  return (
    <DeskShell desk="roles">
      <RosterList {...{ start, label, intro }} />
    </DeskShell>
  );
}
