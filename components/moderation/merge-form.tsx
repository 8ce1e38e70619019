"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { api } from "../platform/api/client";
import { Form, type Fields } from "../platform/ui/form";
import { threadIdIn, ThreadLinkField } from "./thread-link-field";

export function MergeForm({ id }: { id: Id }): ReactNode {
  const t = useTranslations("moderation");
  async function merge({ thread }: Fields): Promise<void> {
    const into = threadIdIn(thread);
    const { isDone } = await api<{ isDone: boolean }>("PUT", `/threads/${id}/merge`, {
      body: { into },
    });
    location.assign(isDone ? `/p/${id}` : `/t/${into}`);
  }
  return (
    <section className="space-y-3 border-t border-line pt-6">
      <h2 className="font-serif text-lg font-bold">{t("mergeInto")}</h2>
      <Form verb={t("selection.merge")} submit={merge} refusals={{ not_found: t("noSuchThread") }}>
        <ThreadLinkField />
      </Form>
    </section>
  );
}
