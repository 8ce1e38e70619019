import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { ReviewList } from "@/components/moderation/review-list";
import { reviewQueue } from "@/lib/moderation/queue";

export const generateMetadata = (): Promise<Metadata> => describeDesk("queue");

export default async function QueuePage(props: RouteProps): Promise<ReactNode> {
  const { path, ...desk } = await openDesk("queue");
  const start = await loadList(reviewQueue, {
    endpoint: "/reviews",
    path,
    query: await queryOf(props),
  });
  return (
    <DeskShell desk="queue">
      <ReviewList start={start} {...desk} />
    </DeskShell>
  );
}
