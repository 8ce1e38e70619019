"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { SiteSettings } from "@/lib/site/site";
import { Field } from "../../platform/ui/field";
import { Checkbox, Choice, TextArea } from "../../platform/ui/fields";
import { SettingsForm } from "./settings-form";

export function SiteForm({ site }: { site: SiteSettings }): ReactNode {
  const t = useTranslations("admin");
  const modes = { open: t("signUpOpen"), approval: t("signUpApproval"), closed: t("signUpClosed") };
  return (
    <SettingsForm
      site={site}
      read={({ remoteImages, linkCards, ...texts }) => ({
        ...texts,
        remoteImages: Boolean(remoteImages),
        linkCards: Boolean(linkCards),
      })}
    >
      <Field
        label={t("siteName")}
        name="name"
        defaultValue={site.name}
        autoComplete="off"
        required
      />
      <TextArea
        label={t("description")}
        hint={t("descriptionHint")}
        name="description"
        rows={2}
        defaultValue={site.description}
      />
      <Choice
        label={t("access")}
        hint={t("accessHint")}
        name="access"
        options={{ public: t("accessPublic"), members: t("accessMembers") }}
        defaultValue={site.access}
      />
      <Choice label={t("signUp")} name="signUp" options={modes} defaultValue={site.signUp} />
      <Checkbox name="remoteImages" defaultChecked={site.remoteImages}>
        {t("remoteImages")}
      </Checkbox>
      <Checkbox name="linkCards" defaultChecked={site.linkCards}>
        {t("linkCards")}
      </Checkbox>
    </SettingsForm>
  );
}
