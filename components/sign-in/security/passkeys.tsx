"use client";

import {
  startRegistration,
  type PublicKeyCredentialCreationOptionsJSON as Options,
} from "@simplewebauthn/browser";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Passkey } from "@/lib/sign-in/passkeys";
import { api } from "../../platform/api/client";
import { ActionButton } from "../../platform/ui/action-button";
import { Button } from "../../platform/ui/button";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";
import { refuseDialog, useHasPasskeys } from "../webauthn";
import { LastUse, SettingRow } from "./setting-row";
import { useChange } from "./use-change";

interface PasskeysProps {
  passkeys: Passkey[];
  canAdd: boolean;
  canRemove: boolean;
}

export function Passkeys({ passkeys, canAdd, canRemove }: PasskeysProps): ReactNode {
  const t = useTranslations();
  const [change, isSupported] = [useChange(), useHasPasskeys()];
  return (
    <>
      <ul className="divide-y divide-line empty:hidden">
        {passkeys.map(({ id, name, usedAt }) => (
          <SettingRow
            key={id}
            title={name ?? t("passkeys.unnamed")}
            note={usedAt ? <LastUse at={usedAt} /> : t("security.unused")}
          >
            {canRemove && (
              <ActionButton
                look="quiet"
                warns={t("security.removeWarning")}
                act={() => change("DELETE", `/me/passkeys/${id}`)}
              >
                {t("security.remove")}
              </ActionButton>
            )}
          </SettingRow>
        ))}
      </ul>
      {canAdd && isSupported && <NewPasskey />}
    </>
  );
}

function NewPasskey(): ReactNode {
  const t = useTranslations("passkeys");
  const change = useChange();
  const [isOpen, setOpen] = useState(false);
  async function add({ name }: Fields): Promise<void> {
    const { options } = await api<{ options: Options }>("PUT", "/me/passkey-challenge");
    const credential = await startRegistration({ optionsJSON: options }).catch(refuseDialog);
    await change("POST", "/me/passkeys", { body: { name: name?.trim() || undefined, credential } });
    setOpen(false);
  }

  if (!isOpen)
    return (
      <Button look="outline" onClick={() => setOpen(true)}>
        {t("add")}
      </Button>
    );
  return (
    <Form verb={t("add")} submit={add} onCancel={() => setOpen(false)}>
      <Field label={t("name")} hint={t("nameHint")} name="name" autoComplete="off" autoFocus />
    </Form>
  );
}
