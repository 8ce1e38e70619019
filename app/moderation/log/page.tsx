import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { LogList } from "@/components/moderation/log-list";
import { logEntries } from "@/lib/moderation/read-log";

export const generateMetadata = (): Promise<Metadata> => describeDesk("log");

export default async function LogPage(props: RouteProps): Promise<ReactNode> {
  const { path, ...desk } = await openDesk("log");
  const start = await loadList(logEntries, {
    endpoint: "/audit-log",
    path,
    query: await queryOf(props),
  });
  return (
    <DeskShell desk="log">
      <LogList start={start} {...desk} />
    </DeskShell>
  );
}
