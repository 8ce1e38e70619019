import { useTranslations } from "next-intl";
import { useRef, useState, type ReactNode } from "react";
import { withParams } from "../../platform/api/client";
import { HiddenFields } from "../../platform/ui/hidden-fields";
import { Icon } from "../../platform/ui/icon";
import { onDemand } from "../../platform/ui/on-demand";
import { useShortcuts } from "../../platform/ui/use-shortcuts";

const AsYouType = onDemand(async () => (await import("./as-you-type")).AsYouType);

/** Where to search. With neither, everywhere. */
export type Scope = { thread?: string; author?: string };

/** The box in the side. On a window that is too narrow to show it, its shortcut opens the search page. */
export function SearchBox({ scope = {} }: { scope?: Scope }): ReactNode {
  const t = useTranslations("search");
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  useShortcuts({
    "/": () =>
      input.current?.offsetParent
        ? input.current.focus()
        : location.assign(withParams("/search", scope)),
  });
  const label = t(scope.thread ? "thisThread" : scope.author ? "thisProfile" : "title");
  return (
    <form action="/search" className="group relative flex items-center text-muted">
      <Icon name="search" className="pointer-events-none absolute left-3" />
      <input
        ref={input}
        name="q"
        dir="auto"
        required
        onChange={({ target }) => setTyped(target.value)}
        autoComplete="off"
        aria-label={label}
        placeholder={label}
        className="peer search-box"
      />
      <kbd className="absolute right-3 font-sans text-xs peer-focus:hidden">/</kbd>
      <HiddenFields values={scope} />
      {typed && <AsYouType typed={typed} />}
    </form>
  );
}
