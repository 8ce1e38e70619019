"use client";

import { useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { SiteSettings } from "@/lib/site/site";
import { api } from "../../platform/api/client";
import { ChangesForm } from "../../platform/ui/changes-form";
import { Field } from "../../platform/ui/field";
import { Checkbox, Choice } from "../../platform/ui/fields";

export function SiteForm({ site }: { site: SiteSettings }): ReactNode {
  const t = useTranslations("admin");
  const router = useRouter();

  const modes = { open: t("signUpOpen"), approval: t("signUpApproval"), closed: t("signUpClosed") };
  return (
    <ChangesForm
      verb={t("save")}
      done={t("saved")}
      stored={site}
      read={({ name, signUp, remoteImages }) => ({
        name,
        signUp,
        remoteImages: Boolean(remoteImages),
      })}
      save={(body) => api("PATCH", "/site", { body })}
      onSaved={() => router.refresh()}
    >
      <Field
        label={t("siteName")}
        name="name"
        defaultValue={site.name}
        autoComplete="off"
        required
      />
      <Choice label={t("signUp")} name="signUp" options={modes} defaultValue={site.signUp} />
      <Checkbox name="remoteImages" defaultChecked={site.remoteImages}>
        {t("remoteImages")}
      </Checkbox>
    </ChangesForm>
  );
}
