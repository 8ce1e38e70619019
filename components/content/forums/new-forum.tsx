"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { isAdmin } from "@/lib/access/roles";
import { Dock } from "../../platform/ui/dock";
import { useSite } from "../../site/providers";
import { NewForumForm } from "./new-forum-form";

export function NewForum(): ReactNode {
  const t = useTranslations("forums");
  const [isOpen, setOpen] = useState(false);
  if (!isAdmin(useSite().viewer)) return null;

  return (
    <Dock label={t("newForum")} icon="plus" isInTopBar isOpen={isOpen} onChange={setOpen}>
      <NewForumForm onCancel={() => setOpen(false)} />
    </Dock>
  );
}
