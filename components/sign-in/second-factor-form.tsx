"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { TEXT_ACTION } from "../platform/ui/button";
import { Field } from "../platform/ui/field";
import { Form } from "../platform/ui/form";
import { enter } from "./enter";

export function SecondFactorForm({ next }: { next: string }): ReactNode {
  const t = useTranslations();
  const [kind, setKind] = useState<"app" | "recovery">("app");
  return (
    <div className="space-y-3">
      <Form
        key={kind}
        verb={t("accounts.signIn")}
        submit={(fields) => enter("/auth/second-factor", next, fields)}
      >
        <Field
          label={t(`secondFactor.${kind}Code`)}
          hint={t(`secondFactor.${kind}Hint`)}
          name="code"
          inputMode={kind === "app" ? "numeric" : "text"}
          autoComplete={kind === "app" ? "one-time-code" : "off"}
          autoCapitalize="none"
          spellCheck={false}
          autoFocus
          required
        />
      </Form>
      <button
        type="button"
        className={TEXT_ACTION}
        onClick={() => setKind(kind === "app" ? "recovery" : "app")}
      >
        {t(kind === "app" ? "secondFactor.useRecovery" : "secondFactor.useApp")}
      </button>
    </div>
  );
}
