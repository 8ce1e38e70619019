import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Field, Form, Problem } from "@/components/ui/form";
import { Prose } from "@/components/ui/prose";
import type { DraftHandle } from "./drafts";
import { Editor } from "./editor";

interface ComposerProps {
  draft: DraftHandle;
  label: string;
  verb: string;
  /** Adds a field for a title, with this label. */
  titleLabel?: string;
  /** More controls, below the text. */
  extras?: ReactNode;
  /** The draft is discarded only once this has succeeded. */
  send(idempotencyKey: string): Promise<void>;
  /** By default the composer closes and the draft is kept. */
  onCancel?: () => void;
}

export function Composer({
  draft,
  label,
  verb,
  titleLabel,
  extras,
  send,
  onCancel,
}: ComposerProps): ReactNode {
  const t = useTranslations("composer");
  const [isPreviewing, setPreviewing] = useState(false);
  const { body, title = "" } = draft;

  async function submit(): Promise<void> {
    const { idempotencyKey = randomKey() } = draft;
    // Opening it again gives the text the focus back if this fails.
    draft.change({ idempotencyKey, isOpen: true });
    await send(idempotencyKey);
    draft.finish(body);
  }

  function togglePreview(): void {
    setPreviewing(!isPreviewing);
    draft.change({ isOpen: true });
  }

  const startsAtTitle = titleLabel !== undefined && title + body === "";
  const sent = (
    <div role="status" className="space-y-1">
      <p className="line-clamp-6 leading-relaxed wrap-anywhere whitespace-pre-wrap">{body}</p>
      <p className="text-sm text-muted">{t("sending")}</p>
    </div>
  );
  const tools = (
    <Button look="quiet" disabled={body.trim() === ""} onClick={togglePreview}>
      {t(isPreviewing ? "write" : "preview")}
    </Button>
  );
  return (
    <Form
      {...{ verb, submit, sent, tools }}
      onCancel={onCancel ?? (() => draft.change({ isOpen: false }))}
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
      {isPreviewing ? (
        <Preview body={body} />
      ) : (
        <Editor
          label={label}
          value={body}
          onChange={(body) => draft.change({ body })}
          claimFocus={() => draft.claimFocus() && !startsAtTitle}
        />
      )}
      {extras}
    </Form>
  );
}

/** Rendered by the server, so it is exactly what the post will be. */
function Preview({ body }: { body: string }): ReactNode {
  const t = useTranslations("composer");
  const { data, error } = useQuery({
    queryKey: ["preview", body],
    queryFn: () => api<{ html: string }>("POST", "/preview", { body: { body } }),
    gcTime: 0,
  });
  return (
    <section
      aria-label={t("preview")}
      tabIndex={0}
      className="max-h-[40dvh] min-h-28 overflow-y-auto rounded-lg border border-line px-3 py-2"
    >
      {data && <Prose html={data.html} />}
      <Problem error={error} />
    </section>
  );
}

/** Not `randomUUID`, which a site served over plain HTTP does not have. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
