import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { PostView } from "@/lib/content/posts/view";
import { useThread } from "../../content/forums/live-thread";
import { api } from "../../platform/api/client";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { Button } from "../../platform/ui/button";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";
import { threadIdIn, ThreadLinkField } from "../thread-link-field";
import { ForumChoice } from "./forum-choice";
import { startSelecting, type ChosenProps } from "./selection";

export function selectPosts(): void {
  const labelOf = ({ author, html }: PostView): string => `@${author.handle}: ${excerptOf(html)}`;
  startSelecting({ noun: "posts", labelOf, Choices });
}

function Choices({ chosen, takeDown }: ChosenProps<PostView>): ReactNode {
  const t = useTranslations("moderation");
  const thread = useThread();
  const [form, setForm] = useState<"move" | "split">();
  const hasOpening = chosen.some(({ id, threadId }) => id === threadId);

  async function move({ thread, title, forum }: Fields): Promise<void> {
    const ids = chosen.map(({ id }) => id);
    const to =
      form === "split" ? { newThread: { title, forum } } : { threadId: threadIdIn(thread) };
    await api("POST", "/moves", { body: { ids, ...to } });
    location.assign(`/p/${ids[0]}`);
  }

  if (form && chosen.length > 0 && !hasOpening) {
    return (
      <Form
        verb={t(`selection.${form}`)}
        submit={move}
        refusals={{ not_found: t("noSuchThread") }}
        onCancel={() => setForm(undefined)}
      >
        {form === "move" ? (
          <ThreadLinkField autoFocus />
        ) : (
          <>
            <Field label={t("newTitle")} name="title" autoComplete="off" autoFocus required />
            <ForumChoice first={thread === "gone" ? undefined : thread?.forum} />
          </>
        )}
      </Form>
    );
  }
  return (
    <Actions>
      {(["move", "split"] as const).map((it) => (
        <Button key={it} look="outline" disabled={hasOpening} onClick={() => setForm(it)}>
          {t(`selection.${it}`)}
        </Button>
      ))}
      <ActionButton asks={{ label: t("whyOptional"), isOptional: true }} act={takeDown}>
        {t("takeDown")}
      </ActionButton>
      {hasOpening && <p className="w-full text-sm text-muted">{t("selection.opening")}</p>}
    </Actions>
  );
}
