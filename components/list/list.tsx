"use client";

import { useMemo, useRef, type ReactNode } from "react";
import type { ListStart } from "./address";
import { ArrivalsOffer } from "./arrivals-offer";
import { ListContext } from "./context";
import { HoldStill } from "./hold-still";
import type { ItemKind } from "./item-kind";
import { Notes } from "./notes";
import { Pager } from "./pager";
import { Row } from "./row";
import { Tail } from "./tail";
import { useArrivals } from "./use-arrivals";
import { usePages } from "./use-pages";
import { usePlace, useReanchor } from "./use-place";
import { useScroll } from "./use-scroll";
import { useUrl } from "./use-url";

export interface ListProps<Value> {
  start: ListStart<Value>;
  /** The heading, which stands above the first item and so is out of sight on later pages. */
  intro: ReactNode;
  /** The way to write to this list. It stays at hand, beside the pager. */
  action?: ReactNode;
}

/** The one reader of every list: scrolling and page numbers are two ways to move in the same view. */
export function List<Value>(
  props: ListProps<Value> & { kind: ItemKind<Value>; label: string },
): ReactNode {
  const { start, intro, action, kind, label } = props;
  const { address } = start;
  const feed = useRef<HTMLDivElement>(null);

  const pages = usePages(start);
  const { items, first, replace } = pages;
  const { page, isIntroVisible } = useScroll(feed, pages, address.limit);
  const arrivals = useArrivals(address, pages);
  useUrl(address, page);
  usePlace(pages, start);
  useReanchor(pages, [pages.error, arrivals.pollError]);

  const actions = useMemo(() => ({ replace, showOwn: arrivals.show }), [replace, arrivals.show]);
  const marked = new Set(arrivals.shown?.items.map(({ id }) => id) ?? [start.target]);
  const pager = page !== null && first.pages !== null && first.pages > 1 && (
    <Pager address={address} pin={first.pin} page={page} pages={first.pages} />
  );

  return (
    <ListContext value={actions}>
      <HoldStill content={items}>
        {first.prev ? (
          <h1 className="sr-only">{label}</h1>
        ) : (
          <div data-intro={isIntroVisible ? "visible" : "passed"} className="border-b border-line">
            {intro}
          </div>
        )}
        <div ref={feed} role="feed" aria-label={label} aria-busy={pages.isLoading}>
          {items.map((item) => (
            <Row
              key={item.id}
              item={item}
              kind={kind}
              total={first.total}
              isMarked={marked.has(item.id)}
            />
          ))}
        </div>
        <Tail address={address} pages={pages} empty={kind.empty} />
      </HoldStill>

      <div className="pointer-events-none fixed inset-x-0 bottom-bar z-10 flex flex-col items-center gap-2 p-3">
        <Notes start={start} pages={pages} noun={kind.noun} />
        <ArrivalsOffer arrivals={arrivals} address={address} kind={kind} />
      </div>
      <div className="fixed inset-x-0 bottom-0 z-20 border-t border-line bg-paper not-has-[a,button,section]:hidden">
        <div className="mx-auto flex h-bar max-w-column items-center gap-2 px-2 sm:px-4">
          {pager}
          <div className="ml-auto">{action}</div>
        </div>
      </div>
    </ListContext>
  );
}
