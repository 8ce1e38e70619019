import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Outcomes } from "@/lib/moderation/act-on-many";
import type { Id } from "@/lib/platform/ids/id";
import { api, refusalFrom } from "../platform/api/client";
import { ActionButton } from "../platform/ui/action-button";

/** For a thread that was taken down whole. It belongs in `Actions`. */
export function RestoreThread({ id }: { id: Id }): ReactNode {
  const t = useTranslations("moderation");
  async function restore(): Promise<void> {
    const { failed } = await api<Outcomes>("PATCH", "/bulk/threads", {
      body: { action: "restore", ids: [id] },
    });
    if (failed[0]) throw refusalFrom(failed[0], null);
    location.assign(`/p/${id}`);
  }
  return <ActionButton act={restore}>{t("restoreThread")}</ActionButton>;
}
