import type { Metadata } from "next";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { Webhooks } from "@/components/moderation/admin/webhooks";
import { WEBHOOK_EVENTS } from "@/lib/platform/jobs/events";
import { getWebhooks } from "@/lib/site/webhooks/webhooks";

export const generateMetadata = (): Promise<Metadata> => describeDesk("webhooks");

export default async function WebhooksPage(): Promise<ReactNode> {
  const { intro } = await openDesk("webhooks");
  return (
    <DeskShell desk="webhooks">
      {intro}
      <Webhooks webhooks={await getWebhooks()} events={WEBHOOK_EVENTS} />
    </DeskShell>
  );
}
