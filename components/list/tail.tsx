import { useLayoutEffect, useRef, type ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { hrefOf, type ListAddress } from "./address";
import type { Pages } from "./use-pages";
import { articleOf, readingLine } from "./viewport";

interface TailProps<Value> {
  address: ListAddress;
  pages: Pages<Value>;
  empty: string;
}

/**
 * What follows the last loaded item. It leaves room to scroll to the top any item that has more to
 * come, and the start of a short last page, so that these too can be the one being read.
 */
export function Tail<Value>({ address, pages, empty }: TailProps<Value>): ReactNode {
  const { items, last } = pages;
  const tail = useRef<HTMLDivElement>(null);
  const lastPagePosition = ((last.pages ?? 1) - 1) * address.limit + 1;
  const lastPageStart = items.find(
    ({ position }) => position !== 1 && position === lastPagePosition,
  )?.id;

  useLayoutEffect(() => {
    const fit = (): void => {
      if (!tail.current) return;
      const start = lastPageStart ? articleOf(lastPageStart) : null;
      const room =
        start && innerHeight - readingLine() - (tail.current.offsetTop - start.offsetTop);
      tail.current.style.minHeight = room && room > 0 ? `${room}px` : "";
    };
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [lastPageStart, items]);

  return (
    <div ref={tail} className="pt-8 pb-28 text-center text-sm text-muted">
      {last.next ? (
        <div className="scripted:h-dvh">
          <span className="not-scripted:hidden">{!pages.failed && "Loading…"}</span>
          <noscript>
            <a href={hrefOf(address, { cursor: last.next })} className={buttonStyle("outline")}>
              Read on
            </a>
          </noscript>
        </div>
      ) : (
        (items.length === 0 && empty) || (lastPageStart && "That is all.")
      )}
    </div>
  );
}
