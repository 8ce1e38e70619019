import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { AccentForm } from "@/components/moderation/admin/accent-form";
import { FrontPageForm } from "@/components/moderation/admin/front-page-form";
import { LinksForm } from "@/components/moderation/admin/links-form";
import { PartsForm } from "@/components/moderation/admin/parts-form";
import { SiteForm } from "@/components/moderation/admin/site-form";
import { PictureSetting } from "@/components/moderation/admin/site-pictures";
import { Panel } from "@/components/platform/ui/panel";
import { site } from "@/lib/site/site";
import { viewOfSite } from "@/lib/site/view";

export const generateMetadata = (): Promise<Metadata> => describeDesk("site");

export default async function SitePage(): Promise<ReactNode> {
  const { intro, label } = await openDesk("site");
  const t = await getTranslations("admin");
  const settings = viewOfSite(await site.read());
  return (
    <DeskShell desk="site">
      {intro}
      <Panel id="name" title={label}>
        <SiteForm site={settings} />
      </Panel>
      <Panel id="look" title={t("look")}>
        <div className="grid gap-5 pb-2 sm:grid-cols-2">
          <PictureSetting picture="logo" url={settings.logo} />
          <PictureSetting picture="icon" url={settings.icon} />
        </div>
        <AccentForm site={settings} />
      </Panel>
      <Panel id="front-page" title={t("frontPage")}>
        <FrontPageForm site={settings} />
      </Panel>
      <Panel id="links" title={t("links.title")}>
        <LinksForm site={settings} />
      </Panel>
      <Panel id="parts" title={t("parts.title")}>
        <PartsForm site={settings} />
      </Panel>
    </DeskShell>
  );
}
