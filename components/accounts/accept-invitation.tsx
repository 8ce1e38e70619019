"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "../platform/api/client";
import { Form } from "../platform/ui/form";

export function AcceptInvitation({ code, handle }: Record<"code" | "handle", string>): ReactNode {
  const t = useTranslations("invitations");
  const accept = (): Promise<void> =>
    api("PUT", `/auth/invitations/${code}`).then(() => location.replace("/"));
  return <Form verb={t("accept", { handle })} submit={accept} />;
}
