import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Suggestions } from "@/lib/discovery/search/suggest";
import { api } from "../../platform/api/client";
import { useSettled } from "../../platform/ui/use-settled";
import { hasAny, Suggested } from "./suggested";

/** A menu below a search field. Their common parent is a `group`, and the menu shows while that has the focus. */
export function AsYouType({ typed }: { typed: string }): ReactNode {
  const t = useTranslations("search");
  const q = useSettled(typed, 150);
  const [closedAt, setClosedAt] = useState<string>();
  const { data: found } = useQuery({
    queryKey: ["suggestions", q],
    queryFn: ({ signal }) =>
      api<Suggestions>("GET", "/search/suggestions", { params: { q }, signal }),
    placeholderData: keepPreviousData,
  });

  function followKeys(menu: HTMLElement): () => void {
    const group = menu.parentElement as HTMLElement;
    function onKeyDown(event: KeyboardEvent): void {
      const stops = [...group.querySelectorAll<HTMLElement>("input[name=q], a")];
      const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
      if (step === undefined || event.isComposing) return;
      event.preventDefault();
      stops.at(step && (stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
      if (step === 0) setClosedAt(typed);
    }
    group.addEventListener("keydown", onKeyDown);
    return () => group.removeEventListener("keydown", onKeyDown);
  }

  if (!found || !hasAny(found) || closedAt === typed) return null;
  return (
    <nav
      ref={followKeys}
      aria-label={t("suggestions")}
      // Safari gives a link no focus when it is pressed, and the menu would go before the click.
      onMouseDown={(event) => event.preventDefault()}
      className="card absolute inset-x-0 top-full z-20 mt-1 hidden p-1.5 text-ink shadow-xl group-focus-within:block"
    >
      <Suggested found={found} />
    </nav>
  );
}
