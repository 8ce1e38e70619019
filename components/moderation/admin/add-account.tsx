"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "../../platform/api/client";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";

interface AddAccountProps {
  verb: string;
  /** The account's handle is added to it. */
  route: string;
  /** By default, the page is loaded again. */
  onAdded?(): void;
}

export function AddAccount({
  verb,
  route,
  onAdded = () => location.reload(),
}: AddAccountProps): ReactNode {
  const t = useTranslations();
  async function add({ handle = "" }: Fields): Promise<void> {
    await api("PUT", `${route}/${encodeURIComponent(handle.trim().replace(/^@/, ""))}`);
    onAdded();
  }
  const noSuchAccount = t("admin.noSuchAccount");
  return (
    <Form
      verb={verb}
      submit={add}
      refusals={{ not_found: noSuchAccount, invalid_request: noSuchAccount }}
    >
      <Field
        label={t("accounts.handle")}
        name="handle"
        autoComplete="off"
        autoCapitalize="none"
        required
      />
    </Form>
  );
}
