import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk, staffOr404 } from "@/app/_lib/staff";
import { ActivityChart } from "@/components/moderation/admin/activity-chart";
import { Checklist } from "@/components/moderation/admin/checklist";
import { TestMailForm } from "@/components/moderation/admin/test-mail-form";
import { NOTICE } from "@/components/platform/ui/notice";
import { Panel } from "@/components/platform/ui/panel";
import { getActivity } from "@/lib/discovery/figures/activity";
import { getChecklist } from "@/lib/moderation/admin/checklist";
import { ACTIVITY_DAYS } from "@/lib/platform/limits";
import { getMethods } from "@/lib/sign-in/methods";
import { canSendMail } from "@/lib/site/mail/send-mail";

export const generateMetadata = (): Promise<Metadata> => describeDesk("overview");

export default async function OverviewPage(): Promise<ReactNode> {
  const { intro, path } = await openDesk("overview");
  const t = await getTranslations();
  const { email } = await getMethods(await staffOr404(path));
  return (
    <DeskShell desk="overview">
      {intro}
      <Panel title={t("admin.checklist.title")}>
        <Checklist items={await getChecklist()} />
      </Panel>
      <Panel title={t("admin.activity.title", { days: ACTIVITY_DAYS })}>
        <ActivityChart days={await getActivity()} />
      </Panel>
      <Panel id="mail" title={t("admin.testMail.title")}>
        {canSendMail() ? (
          <TestMailForm ownAddress={email} />
        ) : (
          <p className={NOTICE}>{t("details.no_mail_server")}</p>
        )}
      </Panel>
    </DeskShell>
  );
}
