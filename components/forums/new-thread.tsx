"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { DockedComposer } from "@/components/composer/docked-composer";
import { useDraft } from "@/components/composer/drafts";
import type { ThreadView } from "@/lib/forums/view";

export function NewThread({ slug }: { slug: string }): ReactNode {
  const t = useTranslations("forums");
  const draft = useDraft(`thread:${slug}`);

  async function send(idempotencyKey: string): Promise<void> {
    const request = { body: { title: draft.title, body: draft.body }, idempotencyKey };
    const { thread } = await api<{ thread: ThreadView }>(
      "POST",
      `/forums/${slug}/threads`,
      request,
    );
    location.assign(`/t/${thread.id}`);
  }

  const words = {
    opener: t("newThread"),
    titleLabel: t("threadTitle"),
    label: t("opening"),
    verb: t("start"),
  };
  return <DockedComposer draft={draft} send={send} {...words} />;
}
