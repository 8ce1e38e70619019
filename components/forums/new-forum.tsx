"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { useSite } from "@/components/site/providers";
import { Dock } from "@/components/ui/dock";
import { Field } from "@/components/ui/field";
import { Form, type Fields } from "@/components/ui/form";
import type { ForumView } from "@/lib/forums/view";

export function NewForum(): ReactNode {
  const t = useTranslations("forums");
  const [isOpen, setOpen] = useState(false);
  if (useSite().viewer.role !== "admin") return null;

  async function create(body: Fields): Promise<void> {
    const { forum } = await api<{ forum: ForumView }>("POST", "/forums", { body });
    location.assign(`/f/${forum.slug}`);
  }

  return (
    <Dock label={t("newForum")} isOpen={isOpen} onOpen={() => setOpen(true)}>
      <Form verb={t("create")} submit={create} onCancel={() => setOpen(false)}>
        <Field label={t("name")} name="name" autoComplete="off" autoFocus required />
        <Field label={t("slug")} name="slug" hint={t("slugHint")} required />
        <Field label={t("description")} name="description" />
      </Form>
    </Dock>
  );
}
