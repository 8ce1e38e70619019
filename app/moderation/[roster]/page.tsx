import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { RosterList } from "@/components/moderation/roster-list";
import { rosterAccounts } from "@/lib/moderation/rosters";

async function rosterOf({ params }: RouteProps<"roster">): Promise<"pending" | "suspended"> {
  const { roster } = await params;
  return roster === "pending" || roster === "suspended" ? roster : notFound();
}

export async function generateMetadata(props: RouteProps<"roster">): Promise<Metadata> {
  return describeDesk(await rosterOf(props));
}

export default async function RosterPage(props: RouteProps<"roster">): Promise<ReactNode> {
  const roster = await rosterOf(props);
  const { path, ...desk } = await openDesk(roster);
  const start = await loadList(rosterAccounts, {
    endpoint: `/rosters/${roster}`,
    path,
    params: { roster },
    query: await queryOf(props),
  });
  return (
    <DeskShell desk={roster}>
      <RosterList start={start} {...desk} />
    </DeskShell>
  );
}
