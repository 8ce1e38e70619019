import type { Metadata } from "next";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { SiteForm } from "@/components/moderation/admin/site-form";
import { Panel } from "@/components/platform/ui/panel";
import { site } from "@/lib/site/site";

export const generateMetadata = (): Promise<Metadata> => describeDesk("site");

export default async function SitePage(): Promise<ReactNode> {
  const { intro, label } = await openDesk("site");
  return (
    <DeskShell desk="site">
      {intro}
      <Panel title={label}>
        <SiteForm site={await site.read()} />
      </Panel>
    </DeskShell>
  );
}
