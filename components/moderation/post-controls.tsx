"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { allows } from "@/lib/content/posts/lifecycle";
import type { BarePostView } from "@/lib/content/posts/view";
import { api } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { buttonStyle } from "../platform/ui/button";
import { RestoreThread } from "./restore-thread";

export function PostControls({
  post: { id, threadId, status, author },
}: {
  post: BarePostView;
}): ReactNode {
  const t = useTranslations("moderation");

  async function act(action: string, body?: object): Promise<void> {
    await api("POST", `/posts/${id}/${action}`, { body });
    // Go to the log, not the post: a post that was never public is restored as a draft, which staff cannot open.
    location.assign("/moderation/log");
  }

  return (
    <Actions>
      {allows(status, "reinstate") && (
        <ActionButton look="solid" act={() => act("restore")}>
          {t("restore")}
        </ActionButton>
      )}
      {allows(status, "reinstate") && id === threadId && <RestoreThread id={id} />}
      {allows(status, "take_down") && (
        <ActionButton
          asks={{ label: t("whyOptional"), isOptional: true }}
          act={(reason) => act("take-down", { reason })}
        >
          {t("takeDown")}
        </ActionButton>
      )}
      <a href={`/moderation/accounts/${author.handle}`} className={buttonStyle("quiet")}>
        {t("account")}
      </a>
    </Actions>
  );
}
