import { useTranslations } from "next-intl";
import { useState, type ReactNode, type SyntheticEvent } from "react";
import { MEDIA_TYPES } from "@/lib/platform/limits";
import { Button } from "../../platform/ui/button";
import { Field } from "../../platform/ui/field";
import { FileButton } from "../../platform/ui/file-button";
import { Form, Problem, type Fields } from "../../platform/ui/form";
import { NOTICE } from "../../platform/ui/notice";
import { Attachments, useUploads } from "./attachments";
import type { DraftHandle } from "./drafts";
import { Editor } from "./editor";
import { Preview } from "./preview";
import { keyForSending } from "./resending";
import { When } from "./when";

/** What the composer sends, in the shape that the API takes. */
export interface Writing {
  title?: string;
  body: string;
  media: { id: string; alt: string }[];
  publishAt?: string;
  draft?: true;
}

export interface ComposerProps {
  draft: DraftHandle;
  label: string;
  verb: string;
  /** Adds a field for a title, with this label. */
  titleLabel?: string;
  /** The post already exists, so the composer does not offer to schedule it or save it as a draft. */
  isEdit?: boolean;
  /** More controls, below the text. */
  extras?: ReactNode;
  /** Something that the post needs is still loading. */
  isBusy?: boolean;
  /** Why nothing can be sent now. The text can still be changed and copied. */
  obstacle?: string;
  /** The draft is discarded only once this has succeeded. */
  send(writing: Writing, idempotencyKey: string): Promise<void>;
}

export function Composer({
  draft,
  label,
  verb,
  titleLabel,
  isEdit,
  extras,
  isBusy = false,
  obstacle,
  send,
}: ComposerProps): ReactNode {
  const t = useTranslations("composer");
  const [isPreviewing, setPreviewing] = useState(false);
  const uploads = useUploads(draft);
  const { body, title = "", media = [], publishAt } = draft;

  async function submit({ forLater }: Fields): Promise<void> {
    const idempotencyKey = keyForSending(draft);
    const writing = {
      title: titleLabel && title,
      body,
      media: media.map(({ id, alt }) => ({ id, alt })),
    };
    if (forLater) await send({ ...writing, draft: true }, idempotencyKey);
    else
      await send(
        { ...writing, publishAt: publishAt && new Date(publishAt).toISOString() },
        idempotencyKey,
      );
    draft.finish(body);
  }

  function togglePreview(): void {
    setPreviewing(!isPreviewing);
    draft.change({ isOpen: true });
  }

  function takeFiles(event: SyntheticEvent, { files }: DataTransfer): void {
    if (files.length === 0) return;
    event.preventDefault();
    if (!uploads.isPending) uploads.mutate([...files]);
  }

  const close = (): void => draft.change({ isOpen: false });
  const startsAtTitle = titleLabel !== undefined && title + body === "";
  const sent = (
    <div role="status" className="space-y-1">
      <p className="line-clamp-6 leading-relaxed wrap-anywhere whitespace-pre-wrap">{body}</p>
      <p className="text-sm text-muted">{t("sending")}</p>
    </div>
  );
  const tools = (
    <>
      {!isEdit && !obstacle && publishAt === undefined && (
        <Button look="quiet" type="submit" name="forLater" value="yes">
          {t("saveDraft")}
        </Button>
      )}
      <Button look="quiet" disabled={body.trim() === "" && !isPreviewing} onClick={togglePreview}>
        {t(isPreviewing ? "write" : "preview")}
      </Button>
    </>
  );
  return (
    <Form
      {...{ submit, sent, tools }}
      verb={publishAt === undefined ? verb : t("schedule")}
      isBusy={isBusy || uploads.isPending || obstacle !== undefined}
      onCancel={isEdit ? draft.discard : close}
      onEscape={close}
    >
      {titleLabel && (
        <Field
          label={titleLabel}
          value={title}
          onChange={({ target }) => draft.change({ title: target.value })}
          autoComplete="off"
          autoFocus={startsAtTitle}
          required
        />
      )}
      <div
        onPaste={(event) =>
          !event.clipboardData.getData("text/plain") && takeFiles(event, event.clipboardData)
        }
        onDrop={(event) => takeFiles(event, event.dataTransfer)}
      >
        {isPreviewing ? (
          <Preview body={body} />
        ) : (
          <Editor
            label={label}
            value={body}
            isRequired={media.length === 0}
            onChange={(body) => draft.change({ body })}
            claimFocus={() => draft.claimFocus() && !startsAtTitle}
          />
        )}
      </div>
      <Attachments draft={draft} />
      <Problem error={uploads.error} />
      {uploads.data?.map(({ name, error }, at) => (
        <Problem key={at} error={error} about={name} />
      ))}
      <div className="flex flex-wrap items-center gap-2">
        <FileButton
          accept={MEDIA_TYPES.join()}
          multiple
          disabled={uploads.isPending}
          onChoose={uploads.mutate}
        >
          {t(uploads.isPending ? "uploading" : "attach")}
        </FileButton>
        {!isEdit && (
          <When value={publishAt} onChange={(publishAt) => draft.change({ publishAt })} />
        )}
      </div>
      {extras}
      {obstacle && (
        <p role="alert" className={NOTICE}>
          {obstacle}
        </p>
      )}
    </Form>
  );
}
