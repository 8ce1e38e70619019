import { useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { SiteSettings } from "@/lib/site/site";
import { api } from "../../platform/api/client";
import { ChangesForm } from "../../platform/ui/changes-form";
import type { Fields, FormProps } from "../../platform/ui/form";

interface SettingsFormProps extends Pick<FormProps, "refusals" | "tools" | "children"> {
  site: SiteSettings;
  /** Without it, each field is the setting of its name. */
  read?(fields: Fields): Partial<Record<keyof SiteSettings, unknown>>;
}

/** A form for some of the site's settings. */
export function SettingsForm({
  site,
  read = (fields) => fields,
  ...form
}: SettingsFormProps): ReactNode {
  const t = useTranslations("admin");
  const router = useRouter();
  return (
    <ChangesForm
      {...form}
      verb={t("save")}
      done={t("saved")}
      stored={site}
      read={read}
      save={(body) => api("PATCH", "/site", { body })}
      onSaved={() => router.refresh()}
    />
  );
}
