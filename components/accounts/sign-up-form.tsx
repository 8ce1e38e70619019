"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api, withParams } from "@/components/api/client";
import { Field, Form, type Fields } from "@/components/ui/form";
import { MAX_HANDLE_CHARACTERS, MIN_PASSWORD_CHARACTERS } from "@/lib/platform/limits";
import { HandleField } from "./sign-in-form";

export function SignUpForm({ next }: { next: string }): ReactNode {
  const t = useTranslations("accounts");
  async function signUp({ handle, name, password }: Fields): Promise<void> {
    const body = { handle, name: name?.trim() || undefined, password };
    await api("POST", "/auth/sign-up", { body });
    location.replace(next);
  }

  return (
    <div className="space-y-6">
      <Form verb={t("signUp")} refusals={{ conflict: t("taken") }} submit={signUp}>
        <HandleField hint={t("handleHint", { max: MAX_HANDLE_CHARACTERS })} />
        <Field label={t("name")} name="name" hint={t("nameHint")} autoComplete="name" />
        <Field
          label={t("password")}
          name="password"
          type="password"
          hint={t("passwordHint", { min: MIN_PASSWORD_CHARACTERS })}
          autoComplete="new-password"
          required
        />
      </Form>
      <p className="text-sm text-muted">
        {t("haveAccount")}{" "}
        <a href={withParams("/sign-in", { next })} className="text-accent underline">
          {t("signIn")}
        </a>
      </p>
    </div>
  );
}
