import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import { Icon } from "../../platform/ui/icon";

/** Pinned threads also stay in the forum's list at their own dates, so pinning a thread shifts no pages. */
export function PinnedThreads({ threads }: { threads: ThreadView[] }): ReactNode {
  const t = useTranslations("forums");
  if (threads.length === 0) return null;
  return (
    <nav aria-label={t("pinned")} className="mt-3 rounded-xl bg-paper px-3.5 py-2">
      {threads.map(({ id, title }) => (
        <a
          key={id}
          href={`/t/${id}`}
          className="flex w-fit items-center gap-2 py-1.5 text-sm font-semibold wrap-anywhere hover:text-accent"
        >
          <Icon name="pin" className="text-muted" />
          <bdi>{title}</bdi>
        </a>
      ))}
    </nav>
  );
}
