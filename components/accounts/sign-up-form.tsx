"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api, withParams } from "../platform/api/client";
import { Form, type Fields } from "../platform/ui/form";
import { NameFields, NewPasswordField } from "./fields";

interface SignUpFormProps {
  next: string;
  /** The code of an invitation that can still be used. */
  invitation?: string;
  /** For someone who has signed in by a code or with a provider, and so needs no password. */
  newcomer?: { name: string };
}

export function SignUpForm({ next, invitation, newcomer }: SignUpFormProps): ReactNode {
  const t = useTranslations("accounts");
  async function signUp({ handle, name, password }: Fields): Promise<void> {
    const body = { handle, name: name?.trim() || undefined, password, invitation };
    await api("POST", newcomer ? "/auth/join" : "/auth/sign-up", { body });
    location.replace(invitation ? "/" : next);
  }

  return (
    <div className="space-y-6">
      <Form verb={t("signUp")} refusals={{ conflict: t("taken") }} submit={signUp}>
        <NameFields name={newcomer?.name} />
        {!newcomer && <NewPasswordField label={t("password")} />}
      </Form>
      <p className="text-sm text-muted">
        {t("haveAccount")}{" "}
        <a
          href={withParams("/sign-in", { next: newcomer ? "/settings/security" : next })}
          className="text-accent underline"
        >
          {t(newcomer ? "signInToLink" : "signIn")}
        </a>
      </p>
    </div>
  );
}
