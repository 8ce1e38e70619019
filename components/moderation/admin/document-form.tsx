"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { MAX_DOCUMENT_CHARACTERS } from "@/lib/platform/limits";
import { documentsOf, type DocumentName } from "@/lib/site/documents";
import type { SiteSettings } from "@/lib/site/site";
import { buttonStyle } from "../../platform/ui/button";
import { TextArea } from "../../platform/ui/fields";
import { SettingsForm } from "./settings-form";

export function DocumentForm({
  name,
  site,
}: {
  name: DocumentName;
  site: SiteSettings;
}): ReactNode {
  const t = useTranslations("admin");
  const link = documentsOf(site).includes(name) && (
    <a href={`/${name}`} className={buttonStyle("quiet")}>
      {t("documents.view")}
    </a>
  );
  return (
    <SettingsForm
      site={site}
      refusals={{ invalid_request: t("documents.tooLong", { max: MAX_DOCUMENT_CHARACTERS }) }}

      tools={link}
    >
      <TextArea
        label={t(`documents.${name}`)}
        hint={t(`documents.${name}Hint`)}
        name={name}
        rows={8}
        defaultValue={site[name]}
      />
    </SettingsForm>
  );
}
