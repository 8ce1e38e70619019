"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import type { Writing } from "@/components/composer/composer";
import { DockedComposer } from "@/components/composer/docked-composer";
import { useDraft } from "@/components/composer/drafts";
import { useAfterSending } from "@/components/posts/after-sending";
import type { PostWithBody } from "@/lib/posts/view";

export function NewThread({ slug }: { slug: string }): ReactNode {
  const t = useTranslations("forums");
  const draft = useDraft(`thread:${slug}`);
  const afterSending = useAfterSending();

  async function send(body: Writing, idempotencyKey: string): Promise<void> {
    const path = `/forums/${slug}/threads`;
    const { post } = await api<{ post: PostWithBody }>("POST", path, { body, idempotencyKey });
    afterSending(post, () => location.assign(`/t/${post.id}`));
  }

  const words = {
    opener: t("newThread"),
    titleLabel: t("threadTitle"),
    label: t("opening"),
    verb: t("start"),
  };
  return <DockedComposer draft={draft} send={send} {...words} />;
}
