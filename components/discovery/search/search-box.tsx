import { useTranslations } from "next-intl";
import { useRef, type ReactNode } from "react";
import { withParams } from "../../platform/api/client";
import { HiddenFields } from "../../platform/ui/hidden-fields";
import { Icon } from "../../platform/ui/icon";
import { useShortcuts } from "../../platform/ui/use-shortcuts";

/** Where to search. With neither, everywhere. */
export type Scope = { thread?: string; author?: string };

/** The box in the side. On a window that is too narrow to show it, its shortcut opens the search page. */
export function SearchBox({ scope = {} }: { scope?: Scope }): ReactNode {
  const t = useTranslations("search");
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({
    "/": () =>
      input.current?.offsetParent
        ? input.current.focus()
        : location.assign(withParams("/search", scope)),
  });
  const label = t(scope.thread ? "thisThread" : scope.author ? "thisProfile" : "title");
  return (
    <form action="/search" className="relative flex items-center text-muted">
      <Icon name="search" className="pointer-events-none absolute left-3" />
      <input
        ref={input}
        name="q"
        required
        autoComplete="off"
        aria-label={label}
        placeholder={label}
        className="peer search-box"
      />
      <kbd className="absolute right-3 font-sans text-xs peer-focus:hidden">/</kbd>
      <HiddenFields values={scope} />
    </form>
  );
}
