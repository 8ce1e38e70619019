import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { MessageReportList } from "@/components/moderation/message-report-list";
import { openMessageReports } from "@/lib/moderation/messages/read-reports";

export const generateMetadata = (): Promise<Metadata> => describeDesk("messages");

export default async function ReportedMessagesPage(props: RouteProps): Promise<ReactNode> {
  const { path, ...desk } = await openDesk("messages");
  const start = await loadList(openMessageReports, {
    endpoint: "/message-reports",
    path,
    query: await queryOf(props),
  });
  return (
    <DeskShell desk="messages">
      <MessageReportList start={start} {...desk} />
    </DeskShell>
  );
}
