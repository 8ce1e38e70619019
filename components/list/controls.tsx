import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { useCallback, useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import type { Item, Page } from "@/lib/lists/page";
import { Button } from "../platform/ui/button";
import { Icon } from "../platform/ui/icon";
import { useShortcuts } from "../platform/ui/use-shortcuts";
import type { ListAddress } from "./address";
import type { DogEar } from "./data/use-dog-ear";
import type { Jump } from "./data/use-jump";
import type { ItemKind } from "./item-kind";
import type { Mode } from "./mode";
import { hasPager, Pager } from "./pager";
import { FeedDate } from "./scrubber/feed-date";
import { Scrubber } from "./scrubber/scrubber";

export interface ControlsProps {
  address: ListAddress;
  kind: Pick<ItemKind<unknown>, "noun" | "isBrief">;
  mode: Mode;
  first: Page<unknown>;
  /** The item being read, and its page. */
  reading: Item<unknown> | undefined;
  page: number | undefined;
  waiting: { total: number; pin: string };
  dogEar: DogEar;
  jump: Jump;
  action: ReactNode;
  tools: ReactNode;
}

/** The ways to move in a list: the bar with its pager, and the side. On a narrow window the side is a sheet. */
export function Controls(props: ControlsProps): ReactNode {
  const { address, kind, mode, first, action } = props;
  const t = useTranslations();
  const [isOpen, setOpen] = useState(false);
  const sheet = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);

  const open = useCallback((focused = "[role=slider]") => {
    opener.current = document.activeElement;
    flushSync(() => setOpen(true));
    (sheet.current?.querySelector<HTMLElement>(focused) ?? sheet.current)?.focus();
  }, []);
  const openAtThumb = useCallback(() => open(), [open]);
  function close(): void {
    setOpen(false);
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
  }
  useShortcuts({ g: () => open("form input") });

  const numbered = mode.kind === "numbered" ? { ...props, mode } : undefined;
  const isPaged = numbered !== undefined && hasPager(numbered);
  const hasSheet = numbered
    ? numbered.mode.total > 1 && !(kind.isBrief && !isPaged)
    : mode.kind === "feed" &&
      address.order !== "relevance" &&
      (first.items.length > 0 || first.prev !== null);
  const closer = (
    <Button look="quiet" aria-label={t("site.close")} onClick={close} className="-mr-2 lg:hidden">
      <Icon name="close" />
    </Button>
  );

  return (
    <>
      <div data-cover data-feed={numbered ? undefined : ""} className="list-bar">
        {isPaged && (
          <Pager
            {...{ address, isOpen }}
            mode={numbered.mode}
            pin={first.pin}
            page={props.page}
            waiting={props.waiting}
            turn={props.jump.mutate}
            onOpen={openAtThumb}
          />
        )}
        {hasSheet && (
          <Button
            look="quiet"
            aria-label={t(numbered ? "scrubber.open" : "list.goToDate")}
            aria-expanded={isOpen}
            onClick={openAtThumb}
            className={clsx("not-scripted:hidden lg:hidden", isPaged && "max-sm:hidden")}
          >
            <Icon name={numbered ? "sliders" : "calendar"} />
          </Button>
        )}
        <div data-action className="ml-auto empty:hidden">
          {action}
        </div>
      </div>
      {isOpen && <div onClick={close} className="fixed inset-0 z-30 lg:hidden" />}
      {hasSheet && (
        <section
          ref={sheet}
          tabIndex={-1}
          data-cover
          aria-label={t("scrubber.open")}
          onBlur={({ currentTarget, relatedTarget }) =>
            relatedTarget && !currentTarget.contains(relatedTarget) && setOpen(false)
          }
          onKeyDown={({ key }) => key === "Escape" && close()}
          className={clsx(
            "sheet",
            numbered && "not-scripted:hidden! max-lg:h-160",
            !isOpen && "max-lg:hidden",
          )}
        >
          {numbered ? (
            <Scrubber {...numbered} closer={closer} onDone={() => setOpen(false)} />
          ) : (
            <FeedDate address={address} isAtTop={first.prev === null} closer={closer} />
          )}
        </section>
      )}
    </>
  );
}
