import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ChecklistItem } from "@/lib/moderation/admin/checklist";

/** It is folded once everything is done. */
export function Checklist({ items }: { items: ChecklistItem[] }): ReactNode {
  const t = useTranslations("admin.checklist");
  const done = items.filter(({ isDone }) => isDone).length;
  return (
    <details open={done < items.length} className="space-y-3">
      <summary className="cursor-pointer text-sm text-muted">
        {t("progress", { done, all: items.length })}
        <span className="mt-2 block h-1.5 overflow-hidden rounded-full bg-wash">
          <span
            className="block h-full rounded-full bg-accent"
            style={{ width: `${(100 * done) / items.length}%` }}
          />
        </span>
      </summary>
      <ul className="-mx-2.5 gap-x-4 sm:columns-2">
        {items.map(({ name, isDone, path }) => (
          <li key={name} className="break-inside-avoid">
            <a href={path} className={isDone ? "menu-item text-muted" : "menu-item font-medium"}>
              <span
                role="img"
                aria-label={t(isDone ? "done" : "toDo")}
                className={
                  isDone
                    ? "icon-[tabler--circle-check-filled] shrink-0 text-xl text-sound"
                    : "icon-[tabler--circle] shrink-0 text-xl text-muted"
                }
              />
              {t(`items.${name}`)}
            </a>
          </li>
        ))}
      </ul>
    </details>
  );
}
