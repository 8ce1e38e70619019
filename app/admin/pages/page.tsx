import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { DocumentForm } from "@/components/moderation/admin/document-form";
import { Panel } from "@/components/platform/ui/panel";
import { DOCUMENTS } from "@/lib/site/documents";
import { site } from "@/lib/site/site";

export const generateMetadata = (): Promise<Metadata> => describeDesk("pages");

export default async function DocumentsPage(): Promise<ReactNode> {
  const { intro } = await openDesk("pages");
  const t = await getTranslations("site.documents");
  const settings = await site.read();
  return (
    <DeskShell desk="pages">
      {intro}
      {DOCUMENTS.map((name) => (
        <Panel key={name} id={name} title={t(name)}>
          <DocumentForm name={name} site={settings} />
        </Panel>
      ))}
    </DeskShell>
  );
}
