import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { RulesForm } from "@/components/moderation/admin/rules-form";
import { Panel } from "@/components/platform/ui/panel";
import { getRules } from "@/lib/moderation/admin/change-settings";

export const generateMetadata = (): Promise<Metadata> => describeDesk("rules");

export default async function RulesPage(): Promise<ReactNode> {
  const { intro } = await openDesk("rules");
  const t = await getTranslations("admin");
  return (
    <DeskShell desk="rules">
      {intro}
      <Panel title={t("rules")} text={t("rulesText")}>
        <RulesForm {...await getRules()} />
      </Panel>
    </DeskShell>
  );
}
