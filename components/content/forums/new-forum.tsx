"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { isAdmin } from "@/lib/access/roles";
import type { ForumView } from "@/lib/content/forums/view";
import { api } from "../../platform/api/client";
import { Dock } from "../../platform/ui/dock";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";
import { useSite } from "../../site/providers";

export function NewForum(): ReactNode {
  const t = useTranslations("forums");
  const [isOpen, setOpen] = useState(false);
  if (!isAdmin(useSite().viewer)) return null;

  async function create(body: Fields): Promise<void> {
    const { forum } = await api<{ forum: ForumView }>("POST", "/forums", { body });
    location.assign(`/f/${forum.slug}`);
  }

  return (
    <Dock label={t("newForum")} icon="plus" isInTopBar isOpen={isOpen} onChange={setOpen}>
      <Form verb={t("create")} submit={create} onCancel={() => setOpen(false)}>
        <Field label={t("name")} name="name" autoComplete="off" autoFocus required />
        <Field label={t("slug")} name="slug" hint={t("slugHint")} required />
        <Field label={t("description")} name="description" />
      </Form>
    </Dock>
  );
}
