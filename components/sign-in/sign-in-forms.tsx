"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { HandleField, NewPasswordField, PasswordField } from "@/components/accounts/fields";
import type { Ways } from "@/lib/sign-in/ways";
import { withParams } from "../platform/api/client";
import { Form } from "../platform/ui/form";
import { CodeForm } from "./code-form";
import { enter } from "./enter";
import { invitationIn } from "./invitation-path";

export interface WayProps {
  /** Where to go once signed in. */
  next: string;
  ways: Ways;
}

export function DemoSignIn({ next }: Pick<WayProps, "next">): ReactNode {
  const t = useTranslations("accounts");
  return <Form verb={t("demo")} submit={() => enter("/auth/demo", next)} />;
}

export function PasswordSignIn({ next, ways }: WayProps): ReactNode {
  const t = useTranslations();
  return (
    <div className="space-y-3">
      <Form
        verb={t("accounts.signIn")}
        refusals={{ unauthenticated: t("accounts.wrong"), invalid_request: t("accounts.wrong") }}
        submit={(fields) => enter("/auth/sign-in", next, fields)}
      >
        <HandleField hint={ways.codes.length > 0 ? t("signIn.orAddress") : undefined} />
        <PasswordField />
      </Form>
      {ways.codes.length > 0 && (
        <a
          href={withParams("/sign-in", { way: "reset", next })}
          className="block w-fit text-sm text-accent underline"
        >
          {t("signIn.forgot")}
        </a>
      )}
    </div>
  );
}

export function CodeSignIn({ next, ways }: WayProps): ReactNode {
  const t = useTranslations("accounts");
  return (
    <CodeForm
      ways={ways}
      verb={t("signIn")}
      submit={(proof) =>
        enter("/auth/sign-in/code", next, { ...proof, invitation: invitationIn(next) })
      }
    />
  );
}

export function PasswordReset({ ways }: Pick<WayProps, "ways">): ReactNode {
  const t = useTranslations("signIn");
  return (
    <CodeForm
      ways={ways}
      verb={t("setPassword")}
      submit={(proof) => enter("/auth/password-reset", "/settings/security?reset=done", proof)}
    >
      <NewPasswordField label={t("newPassword")} />
    </CodeForm>
  );
}
