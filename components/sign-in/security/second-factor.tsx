"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { AppSecret, RecoveryCodes, SecondFactor } from "@/lib/sign-in/second-factor/manage";
import { api } from "../../platform/api/client";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { Button, buttonStyle } from "../../platform/ui/button";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";
import { QrImage } from "../qr-image";
import { SettingRow } from "./setting-row";
import { useChange } from "./use-change";

export function SecondFactorSettings({
  isOn,
  recoveryCodesLeft,
  canChange,
}: SecondFactor & { canChange: boolean }): ReactNode {
  const t = useTranslations("secondFactor");
  const change = useChange();
  const [step, setStep] = useState<AppSecret | RecoveryCodes>();
  const close = (): void => setStep(undefined);
  const begin = (): Promise<void> =>
    api<AppSecret>("PUT", "/me/second-factor/secret").then(setStep);
  const getCodes = (path: string, body?: Fields): Promise<void> =>
    change<RecoveryCodes>("PUT", `/me/second-factor${path}`, { body }).then(setStep);

  if (step && "secret" in step)
    return <SetUp {...step} submit={(body) => getCodes("", body)} onCancel={close} />;
  if (step) return <Codes {...step} onDone={close} />;
  return (
    <ul className="divide-y divide-line">
      <SettingRow title={t("app")} note={t(isOn ? "on" : "off")}>
        {canChange && !isOn && <ActionButton act={begin}>{t("setUp")}</ActionButton>}
        {canChange && isOn && (
          <ActionButton
            look="quiet"
            warns={t("turnOffWarning")}
            act={() => change("DELETE", "/me/second-factor")}
          >
            {t("turnOff")}
          </ActionButton>
        )}
      </SettingRow>
      {isOn && (
        <SettingRow title={t("recoveryCodes")} note={t("left", { count: recoveryCodesLeft })}>
          {canChange && (
            <ActionButton warns={t("renewWarning")} act={() => getCodes("/recovery-codes")}>
              {t("renew")}
            </ActionButton>
          )}
        </SettingRow>
      )}
    </ul>
  );
}

type SetUpProps = AppSecret & { submit(fields: Fields): Promise<void>; onCancel(): void };

function SetUp({ secret, uri, submit, onCancel }: SetUpProps): ReactNode {
  const t = useTranslations("secondFactor");
  return (
    <div className="flex flex-wrap gap-4">
      <a href={uri} className="block size-48 shrink-0 overflow-hidden rounded-lg bg-white">
        <QrImage text={uri} label={t("image")} />
      </a>
      <div className="min-w-0 flex-1 basis-60 space-y-3 text-sm">
        <p>{t("scan")}</p>
        <code className="block rounded-lg bg-wash p-2 wrap-anywhere select-all">{secret}</code>
        <Form verb={t("turnOn")} {...{ submit, onCancel }}>
          <Field
            label={t("appCode")}
            hint={t("turnOnHint")}
            name="code"
            inputMode="numeric"
            autoComplete="one-time-code"
            required
          />
        </Form>
      </div>
    </div>
  );
}

function Codes({ recoveryCodes, onDone }: RecoveryCodes & { onDone(): void }): ReactNode {
  const t = useTranslations("secondFactor");
  const file = `data:text/plain,${encodeURIComponent(`${location.host}\n\n${recoveryCodes.join("\n")}\n`)}`;
  return (
    <div className="space-y-3 text-sm">
      <p role="status">{t("keepCodes")}</p>
      <ul
        aria-label={t("recoveryCodes")}
        className="grid w-fit grid-cols-2 gap-x-8 gap-y-1 rounded-lg bg-wash p-3 font-mono select-all"
      >
        {recoveryCodes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <Actions>
        <Button onClick={onDone}>{t("kept")}</Button>
        <a href={file} download="recovery-codes.txt" className={buttonStyle("outline")}>
          {t("download")}
        </a>
      </Actions>
    </div>
  );
}
