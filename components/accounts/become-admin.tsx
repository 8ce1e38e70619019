"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "../platform/api/client";
import { Form } from "../platform/ui/form";

export function BecomeAdmin({ token, handle }: { token: string; handle: string }): ReactNode {
  const t = useTranslations("accounts");
  async function redeem(): Promise<void> {
    await api("POST", "/auth/admin-link", { body: { token } });
    location.replace("/admin");
  }
  return <Form verb={t("makeAdmin", { handle })} submit={redeem} />;
}
