import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { JobList } from "@/components/moderation/admin/job-list";
import { failedJobs } from "@/lib/moderation/jobs/failed-jobs";

export const generateMetadata = (): Promise<Metadata> => describeDesk("jobs");

export default async function JobsPage(props: RouteProps): Promise<ReactNode> {
  const { path, ...desk } = await openDesk("jobs");
  const start = await loadList(failedJobs, {
    endpoint: "/failed-jobs",
    path,
    query: await queryOf(props),
  });
  return (
    <DeskShell desk="jobs">
      <JobList start={start} {...desk} />
    </DeskShell>
  );
}
