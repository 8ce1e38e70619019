"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Field } from "@/components/ui/field";
import { Checkbox, Choice } from "@/components/ui/fields";
import { Form, type Fields } from "@/components/ui/form";
import type { SiteSettings } from "@/lib/site/site";

export function SiteForm({ site }: { site: SiteSettings }): ReactNode {
  const t = useTranslations("admin");
  const router = useRouter();
  async function save({ name, signUp, remoteImages }: Fields): Promise<void> {
    await api("PATCH", "/site", { body: { name, signUp, remoteImages: Boolean(remoteImages) } });
    router.refresh();
  }

  const modes = { open: t("signUpOpen"), approval: t("signUpApproval"), closed: t("signUpClosed") };
  return (
    <Form verb={t("save")} done={t("saved")} submit={save}>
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
    </Form>
  );
}
