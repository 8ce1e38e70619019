"use client";

import {
  startAuthentication,
  type PublicKeyCredentialRequestOptionsJSON as Options,
} from "@simplewebauthn/browser";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "../platform/api/client";
import { ActionButton } from "../platform/ui/action-button";
import { enter } from "./enter";
import { refuseDialog, useHasPasskeys } from "./webauthn";

export function PasskeySignIn({ next }: { next: string }): ReactNode {
  const t = useTranslations("passkeys");
  async function signIn(): Promise<void> {
    const { options } = await api<{ options: Options }>("POST", "/auth/passkey-challenge");
    const credential = await startAuthentication({ optionsJSON: options }).catch(refuseDialog);
    await enter("/auth/sign-in/passkey", next, { credential });
  }
  if (!useHasPasskeys()) return null;
  return (
    <div className="grid gap-2">
      <ActionButton act={signIn}>{t("signIn")}</ActionButton>
    </div>
  );
}
