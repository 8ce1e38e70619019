import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "../../platform/ui/button";

const SHORTCUTS = [
  ["item", "j", "k"],
  ["page", "n", "p"],
  ["goTo", "g"],
  ["search", "/"],
  ["reply", "r"],
  ["send", "Ctrl+Enter"],
  ["undo", "z"],
  ["help", "?"],
] as const;

const open = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

export function KeyboardHelp({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations();
  return (
    <dialog
      ref={open}
      onClose={onClose}
      aria-label={t("keys.title")}
      className="card m-auto w-96 max-w-[calc(100%-2rem)] space-y-4 p-5 text-ink shadow-lg backdrop:bg-[rgb(0_0_0/0.4)]"
    >
      <h2 className="font-serif text-xl font-bold">{t("keys.title")}</h2>
      <dl className="space-y-2 text-sm">
        {SHORTCUTS.map(([name, ...keys]) => (
          <div key={name} className="flex items-center justify-between gap-4">
            <dt>{t(`keys.${name}`)}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <kbd key={key} className="rounded border border-line bg-wash px-2 py-0.5">
                  {key}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <form method="dialog">
        <Button look="outline" type="submit">
          {t("site.close")}
        </Button>
      </form>
    </dialog>
  );
}
