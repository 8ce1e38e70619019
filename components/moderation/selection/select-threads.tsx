import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import { useList } from "../../list/context";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { Button } from "../../platform/ui/button";
import { Choice } from "../../platform/ui/fields";
import { Form, type Fields } from "../../platform/ui/form";
import { threadIdIn, ThreadLinkField } from "../thread-link-field";
import { ForumChoice } from "./forum-choice";
import { startSelecting, type ChosenProps } from "./selection";

export function selectThreads(): void {
  startSelecting({ noun: "threads", labelOf: ({ title }: ThreadView) => title, Choices });
}

function Choices({ chosen, send, takeDown }: ChosenProps<ThreadView>): ReactNode {
  const t = useTranslations("moderation");
  const list = useList<ThreadView>();
  const [form, setForm] = useState<"move" | "merge">();
  const ids = chosen.map(({ id }) => id);
  const areAll = (flag: "locked" | "pinned"): boolean =>
    chosen.length > 0 && chosen.every((it) => it[flag]);
  const [locking, pinning] = [
    areAll("locked") ? "unlock" : "lock",
    areAll("pinned") ? "unpin" : "pin",
  ] as const;

  async function lock(): Promise<void> {
    const done = await send({ action: locking, ids });
    for (const thread of chosen.filter(({ id }) => done.includes(id)))
      list.replace(thread.id, { state: "live", value: { ...thread, locked: locking === "lock" } });
  }

  /** The page itself lists the pinned threads, so it is loaded again, unless there are failures to show. */
  async function pin(): Promise<void> {
    if ((await send({ action: pinning, ids })).length === ids.length) location.reload();
  }

  async function move({ forum }: Fields): Promise<void> {
    await send({ action: "move", ids, forum });
    setForm(undefined);
  }

  async function merge({ thread }: Fields): Promise<void> {
    const into = threadIdIn(thread);
    const done = await send({ action: "merge", ids: ids.filter((id) => id !== into), into });
    for (const id of done) list.replace(id, { state: "gone" });
    setForm(undefined);
  }

  if (form && chosen.length > 0) {
    return (
      <Form
        verb={t(`selection.${form}`)}
        submit={form === "move" ? move : merge}
        onCancel={() => setForm(undefined)}
      >
        {form === "move" ? <ForumChoice /> : <MergeTarget chosen={chosen} />}
      </Form>
    );
  }
  return (
    <Actions>
      <ActionButton act={lock}>{t(`selection.${locking}`)}</ActionButton>
      <ActionButton act={pin}>{t(`selection.${pinning}`)}</ActionButton>
      {(["move", "merge"] as const).map((it) => (
        <Button key={it} look="outline" onClick={() => setForm(it)}>
          {t(`selection.${it}`)}
        </Button>
      ))}
      <ActionButton asks={{ label: t("whyOptional"), isOptional: true }} act={takeDown}>
        {t("takeDown")}
      </ActionButton>
    </Actions>
  );
}

/** The field `thread`. Of several threads, the oldest is offered first. */
function MergeTarget({ chosen }: { chosen: ThreadView[] }): ReactNode {
  const t = useTranslations("moderation");
  if (chosen.length === 1) return <ThreadLinkField autoFocus />;
  const oldestFirst = chosen.toSorted((a, b) => a.publishedAt.localeCompare(b.publishedAt));
  const options = Object.fromEntries(oldestFirst.map(({ id, title }) => [`/t/${id}`, title]));
  return (
    <Choice
      label={t("selection.into")}
      hint={t("mergeHint")}
      name="thread"
      options={options}
      autoFocus
    />
  );
}
