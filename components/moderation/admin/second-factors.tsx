"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { SignInRules } from "@/lib/accounts/sign-in-rules";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { ChangesForm } from "../../platform/ui/changes-form";
import { Checkbox } from "../../platform/ui/fields";
import { Panel } from "../../platform/ui/panel";
import { useChange } from "../../sign-in/security/use-change";

export function SecondFactorRule({ rules }: { rules: SignInRules }): ReactNode {
  const t = useTranslations();
  const change = useChange();
  return (
    <Panel title={t("secondFactor.title")}>
      <ChangesForm
        verb={t("admin.save")}
        done={t("admin.saved")}
        stored={rules}
        read={({ isRequired }) => ({ staffNeedSecondFactor: Boolean(isRequired) })}
        save={(body) => change("PATCH", "/sign-in-rules", { body })}
      >
        <Checkbox name="isRequired" defaultChecked={rules.staffNeedSecondFactor}>
          {t("secondFactor.require")}
          <span className="block text-muted">{t("secondFactor.requireHint")}</span>
        </Checkbox>
      </ChangesForm>
    </Panel>
  );
}

export function SecondFactorReset({ handle }: { handle: string }): ReactNode {
  const t = useTranslations("secondFactor");
  const change = useChange();
  return (
    <Panel title={t("title")} text={t("resetText")}>
      <Actions>
        <ActionButton
          warns={t("resetWarning")}
          act={() => change("DELETE", `/users/${handle}/second-factor`)}
        >
          {t("turnOff")}
        </ActionButton>
      </Actions>
    </Panel>
  );
}
