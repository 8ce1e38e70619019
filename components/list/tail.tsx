import { useTranslations } from "next-intl";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import { buttonStyle } from "../platform/ui/button";
import { Mark } from "../platform/ui/icon";
import { isPlainClick } from "../platform/ui/is-plain-click";
import { hrefOf, isEndless, type ListAddress } from "./address";
import type { Jump } from "./data/use-jump";
import type { Pages } from "./data/use-pages";
import type { Noun } from "./item-kind";
import { area, rowOf } from "./screen/measure";

interface TailProps<Value> {
  address: ListAddress;
  pages: Pages<Value>;
  noun: Noun;
  /** The next step to offer if the list is empty. */
  whenEmpty: ReactNode;
  jump: Jump;
}

/**
 * The area below the last loaded item. It adds blank space, so that an item with more to load after it, or
 * the first item of a short last page, can be scrolled to the top and become the item being read.
 */
export function Tail<Value>({
  address,
  pages,
  noun,
  whenEmpty,
  jump,
}: TailProps<Value>): ReactNode {
  const t = useTranslations();
  const { items, last, mode } = pages;
  const tail = useRef<HTMLDivElement>(null);
  const lastPagePosition = mode.kind === "numbered" ? (mode.pages - 1) * address.limit + 1 : 1;
  const lastPageStart = items.find(
    ({ position }) => position !== 1 && position === lastPagePosition,
  )?.id;

  useLayoutEffect(() => {
    const fit = (): void => {
      if (!tail.current) return;
      const start = lastPageStart ? rowOf(lastPageStart) : null;
      const room = start && innerHeight - area().top - (tail.current.offsetTop - start.offsetTop);
      tail.current.style.minHeight = room && room > 0 ? `${room}px` : "";
    };
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [lastPageStart, items]);

  const readOn = last.next && (
    <a
      href={hrefOf(address, { cursor: last.next })}
      onClick={(click) => {
        if (mode.kind !== "numbered" || !last.page || !isPlainClick(click)) return;
        click.preventDefault();
        jump.mutate({ page: last.page + 1, pin: last.pin });
      }}
      className={buttonStyle("outline")}
    >
      {t("list.readOn")}
    </a>
  );
  return (
    <div ref={tail} className="pt-6 pb-[calc(var(--covered)+4rem)] text-center text-sm text-muted">
      {readOn && isEndless(address) ? (
        <>
          <Skeleton label={t("list.loading")} />
          <div className="scripted:hidden">{readOn}</div>
        </>
      ) : (
        readOn || (lastPageStart && t("list.end"))
      )}
      {items.length === 0 && (
        <div className="space-y-3 pt-12 text-base">
          <Mark className="mx-auto size-12 text-line" />
          <p>{t(`kinds.${noun}.empty`)}</p>
          {whenEmpty}
        </div>
      )}
    </div>
  );
}

function Skeleton({ label }: { label: string }): ReactNode {
  return <div role="img" aria-label={label} className="skeleton h-dvh not-scripted:hidden" />;
}
