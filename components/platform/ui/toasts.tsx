// Short messages about what the reader has just done. One is shown at a time.
import { useTranslations } from "next-intl";
import { useEffect, useState, type ReactNode } from "react";
import { Button } from "./button";
import { Icon } from "./icon";
import { createStore, useStore } from "./store";
import { useErrorText } from "./use-error-text";
import { useShortcuts } from "./use-shortcuts";

const SHOWN_MS = 8000;

interface Toast {
  content: ReactNode | Error;
  undo?(): Promise<unknown>;
  /** It stays until the reader closes it. */
  isKept?: boolean;
}

const current = createStore<Toast | undefined>(undefined);
let undoing: Toast["undo"];
const close = (): void => current.set(undefined);

export function toast(content: ReactNode, options?: Omit<Toast, "content">): void {
  current.set({ content, ...options });
}

export function toastError(error: Error): void {
  current.set({ content: error });
}

export function Toasts(): ReactNode {
  const shown = useStore(current);
  return (
    <div aria-live="polite" className="toasts">
      {shown && <Shown {...shown} />}
    </div>
  );
}

function Shown({ content, undo, isKept }: Toast): ReactNode {
  const t = useTranslations("site");
  const textOf = useErrorText();
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const timer = isKept || isHeld ? undefined : setTimeout(close, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [content, undo, isKept, isHeld]);

  function takeBack(): void {
    if (!undo || undoing === undo) return;
    undoing = undo;
    undo()
      .then(close, toastError)
      .finally(() => (undoing = undefined));
  }
  useShortcuts({ z: takeBack });

  const isError = content instanceof Error;
  return (
    <div
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      className="card pointer-events-auto flex max-w-md items-center gap-1 py-1 pr-1 pl-4 text-sm shadow-lg"
    >
      <p role={isError ? "alert" : "status"} className="py-1 pr-1 wrap-anywhere">
        {isError ? textOf(content) : content}
      </p>
      {undo && (
        <Button look="quiet" className="text-accent" aria-keyshortcuts="z" onClick={takeBack}>
          {t("undo")}
        </Button>
      )}
      <Button look="quiet" aria-label={t("close")} onClick={close}>
        <Icon name="close" />
      </Button>
    </div>
  );
}
