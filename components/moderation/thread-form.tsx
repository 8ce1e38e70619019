"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import { api } from "../platform/api/client";
import { ChangesForm } from "../platform/ui/changes-form";
import { Field } from "../platform/ui/field";
import { Checkbox, Choice } from "../platform/ui/fields";

export function ThreadForm({
  thread,
  forums,
}: {
  thread: ThreadView;
  forums: Record<string, string>;
}): ReactNode {
  const t = useTranslations();

  return (
    <ChangesForm
      verb={t("posts.save")}
      stored={thread}
      read={({ title, forum, locked, pinned }) => ({
        title,
        forum,
        locked: Boolean(locked),
        pinned: Boolean(pinned),
      })}
      save={(body) => api("PATCH", `/threads/${thread.id}`, { body })}
      onSaved={() => location.assign(`/t/${thread.id}`)}
    >
      <Field label={t("forums.threadTitle")} name="title" defaultValue={thread.title} required />
      <Choice
        label={t("moderation.forum")}
        hint={t("moderation.forumHint")}
        name="forum"
        options={{ [thread.forum]: thread.forum, ...forums }}
        defaultValue={thread.forum}
      />
      <div>
        <Checkbox name="locked" defaultChecked={thread.locked}>
          {t("moderation.lock")}
        </Checkbox>
        <Checkbox name="pinned" defaultChecked={thread.pinned}>
          {t("moderation.pin")}
        </Checkbox>
      </div>
    </ChangesForm>
  );
}
