"use client";

import { useTranslations } from "next-intl";
import { createContext, use, useState, type ReactNode } from "react";
import type { NoteView } from "@/lib/moderation/notes/read-notes";
import { useList } from "../list/context";
import type { ItemKind } from "../list/item-kind";
import { List, type ListProps } from "../list/list";
import { api } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { Button } from "../platform/ui/button";
import { TextArea } from "../platform/ui/fields";
import { Form, type Fields } from "../platform/ui/form";
import { Panel } from "../platform/ui/panel";
import { Time } from "../platform/ui/time";

/** The account that the notes are about. Notes about staff can be read, and not changed. */
interface About {
  handle: string;
  isFixed: boolean;
}

const AboutContext = createContext<About>({ handle: "", isFixed: true });

const NOTES: ItemKind<NoteView> = {
  noun: "deed",
  Item: ListedNote,
  Summary: ({ value }) => <span className="block truncate">{value.text}</span>,
  isBrief: true,
};

export function NoteList({ about, ...props }: ListProps<NoteView> & { about: About }): ReactNode {
  return (
    <AboutContext value={about}>
      <List kind={NOTES} {...props} />
    </AboutContext>
  );
}

function ListedNote({ value }: { value: NoteView }): ReactNode {
  const list = useList();
  return (
    <Note
      note={value}
      about={use(AboutContext)}
      onDeleted={() => list.replace(value.id, { state: "gone" })}
    />
  );
}

/** The latest warnings and notes, and the way to add one. */
export function NotesPanel({
  about,
  latest,
  total,
}: {
  about: About;
  latest: NoteView[];
  total: number;
}): ReactNode {
  const t = useTranslations("moderation.notes");
  const [kind, setKind] = useState<NoteView["kind"]>();
  const reload = (): void => location.reload();

  async function add({ text }: Fields): Promise<void> {
    await api("POST", `/users/${about.handle}/notes`, { body: { kind, text } });
    setKind(undefined);
    reload();
  }

  return (
    <Panel title={t("title")} text={total === 0 ? t("none") : undefined}>
      {latest.map((note) => (
        <div key={note.id} className="card px-3 py-2">
          <Note {...{ note, about }} onDeleted={reload} />
        </div>
      ))}
      {total > latest.length && (
        <a
          href={`/moderation/accounts/${about.handle}/notes`}
          className="block w-fit text-sm text-accent underline"
        >
          {t("all", { count: total })}
        </a>
      )}
      {kind && (
        <Form verb={t(`add.${kind}`)} submit={add} onCancel={() => setKind(undefined)}>
          <TextArea label={t(`label.${kind}`)} name="text" rows={3} autoFocus required />
        </Form>
      )}
      {!kind && !about.isFixed && (
        <Actions>
          {(["warning", "note"] as const).map((it) => (
            <Button key={it} look="outline" onClick={() => setKind(it)}>
              {t(`add.${it}`)}
            </Button>
          ))}
        </Actions>
      )}
    </Panel>
  );
}

function Note({
  note,
  about,
  onDeleted,
}: {
  note: NoteView;
  about: About;
  onDeleted(): void;
}): ReactNode {
  const t = useTranslations();
  const { id, kind, text, author, createdAt } = note;
  const remove = (): Promise<void> =>
    api("DELETE", `/users/${about.handle}/notes/${id}`).then(onDeleted);
  return (
    <div className="pb-1 wrap-anywhere">
      <Actions>
        <p className="flex-1 text-detail text-muted">
          <span
            className={
              kind === "warning" ? "badge bg-highlight py-0.5 text-accent" : "badge py-0.5"
            }
          >
            {t(`moderation.notes.kinds.${kind}`)}
          </span>{" "}
          <bdi>{author.name}</bdi> · <Time value={createdAt} />
        </p>
        {!about.isFixed && (
          <ActionButton look="quiet" warns={t(`moderation.notes.deleteText.${kind}`)} act={remove}>
            {t("posts.delete")}
          </ActionButton>
        )}
      </Actions>
      <p dir="auto" className="whitespace-pre-wrap">
        {text}
      </p>
    </div>
  );
}
