import { onlineManager } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useState, useSyncExternalStore, type ReactNode } from "react";
import { Button } from "../platform/ui/button";
import { Mark } from "../platform/ui/icon";
import { useErrorText } from "../platform/ui/use-error-text";
import type { ListStart } from "./address";
import type { DogEar } from "./data/use-dog-ear";
import type { Jump } from "./data/use-jump";
import type { Pages } from "./data/use-pages";
import type { Noun } from "./item-kind";

interface NotesProps<Value> {
  start: ListStart<Value>;
  pages: Pages<Value>;
  noun: Noun;
  dogEar: DogEar;
  jump: Jump;
}

/** Short notices about the list: for example, that the reader is offline, or that a linked item is gone. */
export function Notes<Value>({ start, pages, noun, dogEar, jump }: NotesProps<Value>): ReactNode {
  const t = useTranslations();
  const [isDismissed, setDismissed] = useState(false);
  const { target, page, badField } = start;
  const state = page.items.find(({ id }) => id === target)?.state;
  const notice =
    target && state !== "live"
      ? t(`kinds.${noun}.${state === "hidden" ? state : "missing"}`)
      : badField && t("list.badLink", { field: badField });

  const { failed } = pages;
  const { offered } = dogEar;
  const isOnline = useOnline(() => failed && pages.extend(failed));
  if (!isOnline) return <Note>{t("list.offline")}</Note>;
  return (
    <>
      {notice && !isDismissed && (
        <Announcement onClose={() => setDismissed(true)}>{notice}</Announcement>
      )}
      {failed && <Failure error={pages.error} onRetry={() => pages.extend(failed)} />}
      <Failure error={jump.error} onRetry={() => jump.mutate(jump.variables ?? 1)} />
      {offered && (
        <Resume
          onResume={() => jump.mutate(offered.position ?? offered, { onSuccess: dogEar.dismiss })}
          onClose={dogEar.dismiss}
        >
          {offered.position
            ? t(`kinds.${noun}.resume`, { position: offered.position })
            : t("list.resume")}
        </Resume>
      )}
    </>
  );
}

const onConnectionChange = (notify: () => void): (() => void) => onlineManager.subscribe(notify);

function useOnline(onReturn: () => void): boolean {
  const isOnline = useSyncExternalStore(
    onConnectionChange,
    () => onlineManager.isOnline(),
    () => true,
  );
  const returned = useEffectEvent(onReturn);
  useEffect(() => void (isOnline && returned()), [isOnline]);
  return isOnline;
}

function Announcement(props: { onClose(): void; children: ReactNode }): ReactNode {
  const t = useTranslations("site");
  return (
    <Note action={t("close")} onAction={props.onClose}>
      {props.children}
    </Note>
  );
}

function Resume(props: { onResume(): void; onClose(): void; children: string }): ReactNode {
  return (
    <Announcement onClose={props.onClose}>
      <button
        onClick={props.onResume}
        className="flex cursor-pointer items-center gap-2 font-medium text-accent"
      >
        <Mark className="size-4" />
        {props.children}
      </button>
    </Announcement>
  );
}

export function Failure({ error, onRetry }: { error: Error | null; onRetry(): void }): ReactNode {
  const t = useTranslations("site");
  const textOf = useErrorText();
  if (!error) return null;
  return (
    <Note action={t("tryAgain")} onAction={onRetry}>
      {textOf(error)}
    </Note>
  );
}

function Note(props: { action?: string; onAction?(): void; children: ReactNode }): ReactNode {
  return (
    <div className="pointer-events-auto flex min-h-11 max-w-md items-center gap-2 rounded-xl border border-line bg-card px-4 py-1 text-sm shadow-lg">
      <p role="status" className="py-1 wrap-anywhere">
        {props.children}
      </p>
      {props.action && (
        <Button look="quiet" className="-mr-3" onClick={props.onAction}>
          {props.action}
        </Button>
      )}
    </div>
  );
}
