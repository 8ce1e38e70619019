import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { InvitationForm, InvitationList } from "@/components/moderation/invitations";
import { Panel } from "@/components/platform/ui/panel";
import { canHandOut } from "@/lib/access/invitations";
import { findGroups } from "@/lib/accounts/groups/read-groups";
import { allInvitations } from "@/lib/sign-in/invitations/list-invitations";

export const generateMetadata = (): Promise<Metadata> => describeDesk("invitations");

export default async function InvitationsPage(props: RouteProps): Promise<ReactNode> {
  const { path, label, intro: tabs } = await openDesk("invitations");
  const viewer = await currentViewer();
  const groups = (await findGroups()).filter(({ slug }) => canHandOut(viewer, { group: slug }));
  const start = await loadList(allInvitations, {
    endpoint: "/invitations",
    path,
    query: await queryOf(props),
  });
  const intro = (
    <>
      {tabs}
      <div className="bleed border-b border-line">
        <Panel title={(await getTranslations("invitations"))("new")}>
          <InvitationForm
            groups={Object.fromEntries(groups.map(({ slug, name }) => [slug, name]))}
          />
        </Panel>
      </div>
    </>
  );
  return (
    <DeskShell desk="invitations">
      <InvitationList {...{ start, label, intro }} />
    </DeskShell>
  );
}
