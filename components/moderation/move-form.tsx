"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { api } from "../platform/api/client";
import { Field } from "../platform/ui/field";
import { Checkbox, Choice } from "../platform/ui/fields";
import { Form, type Fields } from "../platform/ui/form";
import { threadIdIn, ThreadLinkField } from "./thread-link-field";

interface MoveFormProps {
  /** The post that was chosen, and those that follow it. */
  posts: { id: Id; author: string; excerpt: string }[];
  forum: string;
  forums: Record<string, string>;
}

export function MoveForm({ posts, forum, forums }: MoveFormProps): ReactNode {
  const t = useTranslations("moderation");
  const [isNew, setNew] = useState(false);

  async function move({ thread, title, forum, ...ticked }: Fields): Promise<void> {
    const ids = posts.flatMap(({ id }) => (ticked[id] ? [id] : []));
    const threadId = threadIdIn(thread);
    await api("POST", "/moves", {
      body: { ids, ...(isNew ? { newThread: { title, forum } } : { threadId }) },
    });
    location.assign(`/p/${ids[0]}`);
  }

  return (
    <Form verb={t("move")} submit={move} refusals={{ not_found: t("noSuchThread") }}>
      <fieldset className="max-h-80 min-w-0 overflow-y-auto rounded-lg border border-line px-3 py-1">
        <legend className="px-1 text-sm font-medium">{t("postsToMove")}</legend>
        {posts.map(({ id, author, excerpt }, at) => (
          <Checkbox key={id} name={id} defaultChecked={at === 0}>
            <span className="line-clamp-2 wrap-anywhere">
              <strong className="font-semibold">@{author}</strong> {excerpt}
            </span>
          </Checkbox>
        ))}
      </fieldset>
      <Checkbox checked={isNew} onChange={({ target }) => setNew(target.checked)}>
        {t("toNewThread")}
      </Checkbox>
      {isNew ? (
        <>
          <Field label={t("newTitle")} name="title" autoComplete="off" required />
          <Choice label={t("forum")} name="forum" options={forums} defaultValue={forum} />
        </>
      ) : (
        <ThreadLinkField />
      )}
    </Form>
  );
}
