"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api, withParams } from "@/components/api/client";
import { useSite } from "@/components/site/providers";
import { Field, Form, type Fields } from "@/components/ui/form";

export function SignInForm({ next }: { next: string }): ReactNode {
  const t = useTranslations("accounts");
  const { isDemo } = useSite();

  async function enter(path: string, body?: Fields): Promise<void> {
    await api("POST", path, { body });
    location.replace(next);
  }

  return (
    <div className="space-y-6">
      {isDemo && (
        <div className="border-b border-line pb-6">
          <Form verb={t("demo")} submit={() => enter("/auth/demo")} />
        </div>
      )}
      <Form
        verb={t("signIn")}
        refusals={{ unauthenticated: t("wrong") }}
        submit={(fields) => enter("/auth/sign-in", fields)}
      >
        <HandleField />
        <Field
          label={t("password")}
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      </Form>
      <p className="text-sm text-muted">
        {t("newHere")}{" "}
        <a href={withParams("/sign-up", { next })} className="text-accent underline">
          {t("signUp")}
        </a>
      </p>
    </div>
  );
}

export function HandleField({ hint }: { hint?: string }): ReactNode {
  const t = useTranslations("accounts");
  return (
    <Field
      label={t("handle")}
      name="handle"
      hint={hint}
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      required
    />
  );
}
