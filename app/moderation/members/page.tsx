import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { MemberList, MemberSearch } from "@/components/moderation/member-list";
import { isAdmin } from "@/lib/access/roles";
import { allMembers, memberFilterSchema } from "@/lib/moderation/member-list";

export const generateMetadata = (): Promise<Metadata> => describeDesk("members");

export default async function MembersPage(props: RouteProps): Promise<ReactNode> {
  const { path, label, intro: tabs } = await openDesk("members");
  const query = await queryOf(props);
  const filter = memberFilterSchema.safeParse(query).data ?? {};
  const start = await loadList(allMembers, {
    endpoint: "/members",
    path,
    params: filter,
    keep: filter,
    query,
  });
  const intro = (
    <>
      {tabs}
      <MemberSearch filter={filter} byAddress={isAdmin(await currentViewer())} />
    </>
  );
  return (
    <DeskShell desk="members">
      <MemberList {...{ start, label, intro }} />
    </DeskShell>
  );
}
