import { useTranslations } from "next-intl";
import { useRef, useState, useSyncExternalStore, type ReactNode, type SyntheticEvent } from "react";
import { MAX_POST_CHARACTERS } from "@/lib/platform/limits";
import { Button } from "../../platform/ui/button";
import { Field } from "../../platform/ui/field";
import { Checkbox } from "../../platform/ui/fields";
import { FileButton } from "../../platform/ui/file-button";
import { Form, Problem, type Fields } from "../../platform/ui/form";
import { Icon, type IconName } from "../../platform/ui/icon";
import { NOTICE } from "../../platform/ui/notice";
import { Attachments, useUploads } from "./attachments";
import { Count } from "./count";
import type { DraftHandle } from "./drafts";
import { Editor } from "./editor";
import { insertBlock } from "./formatting";
import { NEW_POLL, PollEditor } from "./poll-editor";
import { Preview } from "./preview";
import { keyForSending } from "./resending";
import { TitleField } from "./title-field";
import { When } from "./when";
import { isoOf, writingOf, type Writing } from "./writing";

/** From this width the preview stands beside the text, as it is typed. */
const WIDE = "(min-width: 75rem)";

function onWidthChange(listener: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener("change", listener);
  return () => query.removeEventListener("change", listener);
}

export interface ComposerProps {
  draft: DraftHandle;
  label: string;
  verb: string;
  /** Adds a field for a title, with this label. */
  titleLabel?: string;
  /** The post already exists, so the composer does not offer to schedule it or save it as a draft. */
  isEdit?: boolean;
  /** By default, only a new post may have a poll. */
  mayHavePoll?: boolean;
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
  mayHavePoll = !isEdit,
  extras,
  isBusy = false,
  obstacle,
  send,
}: ComposerProps): ReactNode {
  const t = useTranslations("composer");
  const isWide = useSyncExternalStore(
    onWidthChange,
    () => matchMedia(WIDE).matches,
    () => false,
  );
  /** Whether the reader has pressed the button that shows the preview or, on a wide screen, hides it. */
  const [isToggled, setToggled] = useState(false);
  const [hasPreview, hasEditor] = [isWide !== isToggled, isWide || !isToggled];
  const area = useRef<HTMLTextAreaElement>(null);
  const uploads = useUploads(draft);
  const { body, title = "", media = [], poll, warning, publishAt } = draft;
  const written = writingOf(draft);

  async function submit({ forLater, removesPoll }: Fields): Promise<void> {
    const unchanged = removesPoll ? null : undefined;
    const writing = {
      ...written,
      title: titleLabel && title,
      poll: mayHavePoll ? (written.poll ?? (isEdit ? null : undefined)) : unchanged,
    };
    const when = forLater ? { draft: true as const } : { publishAt: isoOf(publishAt) };
    await send({ ...writing, ...when }, keyForSending(draft));
    draft.finish(body);
  }

  function insert(markdown: string): void {
    if (area.current) insertBlock(area.current, markdown);
    else draft.change({ body: `${body}\n\n${markdown}` });
  }

  function togglePreview(): void {
    setToggled(!isToggled);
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
      <p dir="auto" className="line-clamp-6 leading-relaxed wrap-anywhere whitespace-pre-wrap">
        {body}
      </p>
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
      <Button
        look="quiet"
        disabled={body.trim() === "" && !hasPreview && !isWide}
        onClick={togglePreview}
      >
        {t(hasPreview ? (isWide ? "hidePreview" : "write") : "preview")}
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
        <TitleField
          label={titleLabel}
          value={title}
          hasFocus={startsAtTitle}
          onChange={(title) => draft.change({ title })}
        />
      )}
      {warning !== undefined && (
        <Field
          label={t("warningText")}
          value={warning}
          onChange={({ target }) => draft.change({ warning: target.value })}
          autoComplete="off"
          required
        />
      )}
      <div
        onPaste={(event) =>
          !event.clipboardData.getData("text/plain") && takeFiles(event, event.clipboardData)
        }
        onDrop={(event) => takeFiles(event, event.dataTransfer)}
        className="grid auto-cols-fr grid-flow-col gap-3"
      >
        {hasEditor && (
          <Editor
            {...{ label, area }}
            value={body}
            isRequired={media.length === 0}
            onChange={(body) => draft.change({ body })}
            claimFocus={() => draft.claimFocus() && !startsAtTitle}
          />
        )}
        {hasPreview && <Preview writing={written} />}
      </div>
      <Count text={written.body} max={MAX_POST_CHARACTERS} />
      {mayHavePoll && poll && (
        <PollEditor poll={poll} onChange={(poll) => draft.change({ poll })} />
      )}
      {!mayHavePoll && poll && <Checkbox name="removesPoll">{t("removePoll")}</Checkbox>}
      <Attachments {...{ draft, insert }} />
      <Problem error={uploads.error} />
      {uploads.data?.map(({ name, error }, at) => (
        <Problem key={at} error={error} about={name} />
      ))}
      <div className="flex flex-wrap items-center gap-2">
        <FileButton multiple disabled={uploads.isPending} onChoose={uploads.mutate}>
          {t(uploads.isPending ? "uploading" : "attach")}
        </FileButton>
        {mayHavePoll && (
          <Switch
            icon="poll"
            label={t("poll")}
            isOn={poll !== undefined}
            onChange={(isOn) => draft.change({ poll: isOn ? NEW_POLL : undefined })}
          />
        )}
        <Switch
          icon="warning"
          label={t("warning")}
          isOn={warning !== undefined}
          onChange={(isOn) => draft.change({ warning: isOn ? "" : undefined })}
        />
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

interface SwitchProps {
  icon: IconName;
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

function Switch({ icon, label, isOn, onChange }: SwitchProps): ReactNode {
  return (
    <Button
      look="outline"
      title={label}
      aria-pressed={isOn}
      onClick={() => onChange(!isOn)}
      className="aria-pressed:border-accent aria-pressed:text-accent max-sm:px-0"
    >
      <Icon name={icon} />
      <span className="max-sm:sr-only">{label}</span>
    </Button>
  );
}
