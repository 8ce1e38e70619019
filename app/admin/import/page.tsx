import type { Metadata } from "next";
import type { ReactNode } from "react";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { SiteImporter } from "@/components/transfer/site-importer";
import { findSiteImport } from "@/lib/transfer/import/by-admin/site-import";

export const generateMetadata = (): Promise<Metadata> => describeDesk("import");

export default async function ImportPage(): Promise<ReactNode> {
  const { intro } = await openDesk("import");
  return (
    <DeskShell desk="import">
      {intro}
      <SiteImporter first={await findSiteImport()} />
    </DeskShell>
  );
}
