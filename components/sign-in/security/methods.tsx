"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Methods } from "@/lib/sign-in/methods";
import type { Ways } from "@/lib/sign-in/ways";
import { NewPasswordField } from "../../accounts/fields";
import { api } from "../../platform/api/client";
import { ActionButton } from "../../platform/ui/action-button";
import { Button } from "../../platform/ui/button";
import { Form, type Fields } from "../../platform/ui/form";
import { CodeForm } from "../code-form";
import { SettingRow } from "./setting-row";
import { useChange } from "./use-change";

type Editable = "password" | "email" | "phone";

interface MethodsProps {
  methods: Methods;
  ways: Ways;
  canChange: boolean;
}

export function SignInMethods({ methods, ways, canChange }: MethodsProps): ReactNode {
  const t = useTranslations("security");
  return (
    <ul className="divide-y divide-line">
      {(["password", "email", "phone"] as const).map((name) => {
        const value = name === "password" ? methods.password && t("isSet") : methods[name];
        const canSet = name === "password" || ways.codes.includes(name);
        if (!canSet && !value) return null;
        return (
          <SettingRow key={name} title={t(`methods.${name}`)} note={value || t("none")}>
            {canChange &&
              (canSet ? (
                <Editor {...{ name, ways }} isSet={Boolean(value)} />
              ) : (
                <Remove name={name} />
              ))}
          </SettingRow>
        );
      })}
      {ways.providers.map(({ id, name }) => {
        const isLinked = methods.providers.includes(id);
        return (
          <SettingRow key={id} title={name} note={t(isLinked ? "linked" : "none")}>
            {canChange && (isLinked ? <Remove name={id} /> : <Link id={id} />)}
          </SettingRow>
        );
      })}
    </ul>
  );
}

function Editor({ name, ways, isSet }: { name: Editable; ways: Ways; isSet: boolean }): ReactNode {
  const t = useTranslations();
  const change = useChange();
  const [step, setStep] = useState<"closed" | "open" | "saved">("closed");
  const onCancel = (): void => setStep("closed");
  const submit = (body: Fields): Promise<void> =>
    change("PUT", name === "password" ? "/me/password" : "/me/address", { body }).then(() =>
      setStep("saved"),
    );

  if (step !== "open") {
    return (
      <>
        <Button look="outline" onClick={() => setStep("open")}>
          {t(isSet ? "security.change" : "security.add")}
        </Button>
        {isSet && <Remove name={name} />}
        <p role="status" className="w-full text-sm text-muted empty:hidden">
          {step === "saved" && isSet && name === "password" && t("security.passwordSaved")}
        </p>
      </>
    );
  }
  return (
    <div className="w-full">
      {name === "password" ? (
        <Form verb={t("signIn.setPassword")} {...{ submit, onCancel }}>
          <NewPasswordField label={t("signIn.newPassword")} />
        </Form>
      ) : (
        <CodeForm kind={name} verb={t("security.verify")} {...{ ways, submit, onCancel }} />
      )}
    </div>
  );
}

function Remove({ name }: { name: string }): ReactNode {
  const t = useTranslations("security");
  const change = useChange();
  return (
    <ActionButton
      look="quiet"
      warns={t("removeWarning")}
      act={() => change("DELETE", `/me/methods/${name}`)}
    >
      {t("remove")}
    </ActionButton>
  );
}

function Link({ id }: { id: string }): ReactNode {
  const t = useTranslations("security");
  const link = async (): Promise<void> =>
    location.assign((await api<{ url: string }>("PUT", `/me/providers/${id}`)).url);
  return <ActionButton act={link}>{t("link")}</ActionButton>;
}
