import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { memberOrSignIn } from "@/app/_lib/request";
import { SettingsShell } from "@/app/_lib/settings-shell";
import { Panel } from "@/components/platform/ui/panel";
import { ArchiveUpload } from "@/components/transfer/archive-upload";
import { ExportLink } from "@/components/transfer/export-link";
import { canWrite } from "@/lib/access/roles";
import { isSharedAccount } from "@/lib/accounts/shared-account";
import { MAX_ARCHIVE_BYTES } from "@/lib/platform/limits";
import { isSwitchedOff } from "@/lib/site/switched-off";
import { findOwnImport } from "@/lib/transfer/import/uploads";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("security"))("tabs.data"), robots: { index: false } };
}

export default async function DataPage(): Promise<ReactNode> {
  const t = await getTranslations();
  const member = await memberOrSignIn("/settings/data");
  if (await isSharedAccount(member)) {
    return (
      <SettingsShell handle={member.handle} current="data">
        <p className="py-5 text-sm text-muted">{t("details.demo")}</p>
      </SettingsShell>
    );
  }
  return (
    <SettingsShell handle={member.handle} current="data">
      {canWrite(member) && !(await isSwitchedOff("timeline")) && (
        <Panel
          title={t("data.import")}
          text={t("data.importText", { megabytes: MAX_ARCHIVE_BYTES / 2 ** 20 })}
        >
          <ArchiveUpload first={await findOwnImport(member)} handle={member.handle} />
        </Panel>
      )}
      <Panel title={t("data.export")} text={t("data.exportText")}>
        <ExportLink handle={member.handle} />
      </Panel>
    </SettingsShell>
  );
}
