"use client";

import { useTranslations } from "next-intl";
import { useRef, type KeyboardEvent, type ReactNode, type SubmitEvent } from "react";
import { isRefusal, type ErrorCode } from "@/lib/platform/errors";
import { Button } from "./button";
import { NOTICE } from "./notice";
import { useErrorText } from "./use-error-text";
import { useHydrated } from "./use-hydrated";
import { useSubmit } from "./use-submit";

export type Fields = Record<string, string>;

/** Error messages for one form, which replace the general ones. */
type Refusals = Partial<Record<ErrorCode, string>>;

export interface FormProps {
  verb: string;
  /** If this fails, the reason is shown and the fields keep what was typed. */
  submit(fields: Fields): Promise<unknown>;
  refusals?: Refusals;
  onCancel?: () => void;
  /** For a form that keeps what was typed. Without it, Escape cancels only until something has been changed. */
  onEscape?: () => void;
  /** Replaces the form from the moment it is sent. If sending fails, the form comes back. */
  sent?: ReactNode;
  /** The message shown after success, for a form that stays on its page. */
  done?: string;
  /** The form cannot be sent yet. */
  isBusy?: boolean;
  /** More buttons, at the far end. */
  tools?: ReactNode;
  children?: ReactNode;
}

/** Whether the key press belongs to an input method (IME) that is composing. Safari shows this only by code 229. */
export function isComposing({ nativeEvent }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === 229;
}

/** To edit something that is stored, use `ChangesForm`. */
export function Form({
  verb,
  submit,
  refusals,
  onCancel,
  onEscape,
  sent,
  done,
  isBusy,
  tools,
  children,
}: FormProps): ReactNode {
  const t = useTranslations("site");
  const sending = useSubmit(submit);
  const isChanged = useRef(false);
  const isReady = useHydrated() && !sending.isPending && !isBusy;
  if (sent && sending.isPending) return sent;

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget, event.nativeEvent.submitter);
    if (isReady) sending.mutate(Object.fromEntries(fields) as Fields);
  }

  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.defaultPrevented || isComposing(event)) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
      event.currentTarget.requestSubmit();
    if (event.key === "Escape") (onEscape ?? (isChanged.current ? undefined : onCancel))?.();
  }

  function onChange(): void {
    isChanged.current = true;
    if (sending.isSuccess) sending.reset();
  }

  return (
    <form
      method="post"
      onSubmit={onSubmit}
      onKeyDown={onKeyDown}
      onChange={onChange}
      className="space-y-3"
    >
      {children}
      <Problem error={sending.error} refusals={refusals} />
      <div className="flex flex-wrap gap-2">
        <Button
          type="submit"
          disabled={!isReady}
          // The second click of a double click must not confirm what the first one opened.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
          className={onCancel ? "" : "min-w-28 in-data-narrow:grow"}
        >
          {verb}
        </Button>
        {onCancel && (
          // If the form has no field, the focus goes to Cancel, the safer of the two buttons.
          <Button look="quiet" onClick={onCancel} autoFocus={!children}>
            {t("cancel")}
          </Button>
        )}
        {tools && <div className="ml-auto">{tools}</div>}
      </div>
      {done && (
        <p role="status" className="text-sm text-muted in-data-narrow:text-center">
          {sending.isSuccess && done}
        </p>
      )}
    </form>
  );
}

export function Problem({
  error,
  about,
  refusals,
}: {
  error: Error | null;
  about?: string;
  refusals?: Refusals;
}): ReactNode {
  const textOf = useErrorText();
  if (!error) return null;
  return (
    <p role="alert" className={NOTICE}>
      {about && <bdi className="block font-semibold">{about}</bdi>}
      {(isRefusal(error) && refusals?.[error.code]) || textOf(error)}
    </p>
  );
}
