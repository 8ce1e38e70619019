"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { canLandOn, LANDINGS, type Landing } from "@/lib/site/parts";
import type { SiteSettings } from "@/lib/site/site";
import { Choice, TextArea } from "../../platform/ui/fields";
import { SettingsForm } from "./settings-form";

export function FrontPageForm({ site }: { site: SiteSettings }): ReactNode {
  const t = useTranslations("admin");
  const landings = (Object.keys(LANDINGS) as Landing[]).filter((it) => canLandOn(site, it));
  return (
    <SettingsForm site={site}>
      <Choice
        label={t("landing")}
        name="landing"
        options={Object.fromEntries(landings.map((it) => [it, t(`landings.${it}`)]))}
        defaultValue={site.landing}
      />
      <TextArea
        label={t("welcome")}
        hint={t("welcomeHint")}
        name="welcome"
        rows={4}
        defaultValue={site.welcome}
      />
    </SettingsForm>
  );
}
