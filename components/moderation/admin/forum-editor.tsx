"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { ForumView } from "@/lib/content/forums/view";
import { FORUMS } from "../../content/forums/forum-list";
import { useList } from "../../list/context";
import { List, type ListProps } from "../../list/list";
import { api } from "../../platform/api/client";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { Button } from "../../platform/ui/button";
import { ChangesForm } from "../../platform/ui/changes-form";
import { Field } from "../../platform/ui/field";

const EDITABLE_FORUMS = { ...FORUMS, Item: Forum };

export function ForumEditor(props: ListProps<ForumView>): ReactNode {
  return <List kind={EDITABLE_FORUMS} {...props} />;
}

function Forum({ value }: { value: ForumView }): ReactNode {
  const t = useTranslations();
  const list = useList<ForumView>();
  const [isEditing, setEditing] = useState(false);
  const { id, slug, name, description, counts } = value;

  async function save(body: Partial<ForumView>): Promise<void> {
    const { forum } = await api<{ forum: ForumView }>("PATCH", `/forums/${slug}`, { body });
    list.replace(id, { state: "live", value: forum });
  }

  async function remove(): Promise<void> {
    await api("DELETE", `/forums/${slug}`);
    list.replace(id, { state: "gone" });
  }

  if (isEditing) {
    return (
      <ChangesForm
        verb={t("posts.save")}
        stored={value}
        read={({ name, description }) => ({ name, description })}
        save={save}
        onSaved={() => setEditing(false)}
        onCancel={() => setEditing(false)}
      >
        <Field label={t("forums.name")} name="name" defaultValue={name} autoFocus required />
        <Field label={t("forums.description")} name="description" defaultValue={description} />
      </ChangesForm>
    );
  }
  return (
    <div className="flex flex-wrap items-center justify-between gap-3">
      <div className="min-w-0 wrap-anywhere">
        <a href={`/f/${slug}`} className="font-medium hover:underline">
          {name}
        </a>
        <p className="text-sm text-muted">
          /f/{slug} · {t("kinds.thread.count", { count: counts.threads })}
        </p>
      </div>
      <Actions>
        <Button look="outline" onClick={() => setEditing(true)}>
          {t("posts.edit")}
        </Button>
        <ActionButton look="quiet" warns={t("admin.deleteForumText")} act={remove}>
          {t("posts.delete")}
        </ActionButton>
      </Actions>
    </div>
  );
}
