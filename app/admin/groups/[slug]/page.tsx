import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, staffOr404 } from "@/app/_lib/staff";
import { AddAccount } from "@/components/moderation/admin/add-account";
import { GroupForm, GroupMembers } from "@/components/moderation/admin/groups";
import { Panel } from "@/components/platform/ui/panel";
import { Shell } from "@/components/site/shell";
import { BUILT_IN_GROUPS, getGroup, membersOfGroup } from "@/lib/accounts/groups/read-groups";
import { slugSchema } from "@/lib/platform/validation";

export const generateMetadata = (): Promise<Metadata> => describeDesk("groups");

export default async function GroupPage(props: RouteProps<"slug">): Promise<ReactNode> {
  const asked = (await props.params).slug;
  await staffOr404(`/admin/groups/${asked}`);
  const t = await getTranslations();
  const group = await loadOr404(
    slugSchema.refine((it) => !BUILT_IN_GROUPS.includes(it)),
    asked,
    getGroup,
  );
  const { slug, name } = group;
  const endpoint = `/groups/${slug}/members`;
  const query = await queryOf(props);
  const start = await loadList(membersOfGroup, {
    endpoint,
    path: `/admin/groups/${slug}`,
    params: { slug },
    query,
  });
  const intro = (
    <div className="bleed border-b border-line">
      <Panel title={t("groups.group")}>
        <GroupForm group={group} />
      </Panel>
      <Panel title={t("groups.members", { count: group.counts.members })}>
        <AddAccount verb={t("groups.add")} route={endpoint} />
      </Panel>
    </div>
  );
  return (
    <Shell title={name} parent={{ label: t("moderation.desks.groups"), href: "/admin/groups" }}>
      <GroupMembers start={start} label={name} intro={intro} />
    </Shell>
  );
}
