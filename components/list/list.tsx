"use client";

import { useMemo, useState, type ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { useStore } from "../platform/ui/store";
import { unpack, type PackedStart } from "./address";
import { ArrivalsOffer } from "./arrivals-offer";
import { ListContext, ListTotal, type ListActions } from "./context";
import { Controls } from "./controls";
import { useArrivals } from "./data/use-arrivals";
import { useDogEar } from "./data/use-dog-ear";
import { useRepinOnExpiry } from "./data/use-expiry";
import { useJump } from "./data/use-jump";
import { usePages } from "./data/use-pages";
import { openingOf } from "./decide/land";
import { keepsDogEar } from "./decide/read";
import type { ItemKind } from "./item-kind";
import { Notes } from "./notes";
import { currentPicker } from "./picker";
import { Row } from "./row";
import { HoldStill } from "./screen/hold-still";
import { createScreen } from "./screen/screen";
import { useHistory } from "./screen/use-history";
import { usePosition } from "./screen/use-position";
import { useUrl } from "./screen/use-url";
import { Tail } from "./tail";
import { useListKeys } from "./use-list-keys";

export interface ListProps<Value> {
  start: PackedStart<Value>;
  label: string;
  /** What stands above the first item, such as tabs. It is out of sight on later pages. */
  intro?: ReactNode;
  /** The next step to offer if the list is empty. */
  whenEmpty?: ReactNode;
  /** The control for writing to this list, such as a Reply button. It stays visible beside the pager. */
  action?: ReactNode;
  /** The reader may not write to this list. */
  isClosed?: boolean;
  /** More controls, shown above the scrubber's box. */
  tools?: ReactNode;
  /** Makes a feed remember where its reader stopped. A list with page numbers always does. */
  hasDogEar?: boolean;
  /** For a list that counts unread items. The reader then comes back to the first of them. */
  findFirstUnread?: () => Promise<Id | undefined>;
  /** Keeps a reader who is at the end of the list at its end as it grows. */
  followsEnd?: boolean;
}

/** The component that shows every list. Scrolling and page numbers are two ways to move in the same view. */
export function List<Value>(props: ListProps<Value> & { kind: ItemKind<Value> }): ReactNode {
  const [start] = useState(() => unpack(props.start));
  const { intro, action, kind, label, findFirstUnread } = props;
  const { isClosed = false, hasDogEar = false, followsEnd = false } = props;
  const { address } = start;
  const { noun } = kind;

  const [screen] = useState(() => createScreen({ followsEnd }));
  const pages = usePages(start, screen);
  const { items, first, mode, replace } = pages;
  const { hasReturned, isReturning, turn } = useHistory(address, pages, screen);
  const { top, page, isIntroVisible } = usePosition(address, pages, screen);
  const arrivals = useArrivals(address, pages, screen);
  const isKept = keepsDogEar(mode, address.order, hasDogEar);
  const dogEar = useDogEar(start, pages, screen, { isKept, findFirstUnread, hasReturned });
  const jump = useJump(address, pages, turn);
  const picker = useStore(currentPicker);
  useListKeys(screen);
  useUrl(address, page);
  useRepinOnExpiry(pages, [pages.error, arrivals.pollError, jump.error]);

  const actions = useMemo(
    (): ListActions<Value> => ({
      address,
      screen,
      isClosed,
      replace: (id, slot) => replace([{ ...slot, id }]),
      showOwn: arrivals.show,
    }),
    [address, screen, isClosed, replace, arrivals.show],
  );
  const marked = new Set(arrivals.shown?.items.map(({ id }) => id) ?? [start.target]);
  const opening = openingOf(start);
  const rows = items.map((item, index) => (
    <Row
      key={item.id}
      item={item}
      kind={kind}
      Tick={picker?.Tick}
      total={first.total}
      isMarked={marked.has(item.id)}
      isLate={typeof window === "undefined" && index >= DEFAULT_PAGE_SIZE}
      opening={item.id === opening?.id ? opening.at : undefined}
    />
  ));

  // The controls come before the items, because the Tab key would never get past an endless list.
  return (
    <ListContext value={actions}>
      <Controls
        {...{ address, kind, mode, first, page, dogEar, jump, action }}
        reading={top}
        waiting={arrivals.waiting}
        tools={props.tools}
      />
      {picker && <picker.Bar />}
      <div className="notes">
        <Notes {...{ start, pages, noun, dogEar, jump }} />
        <ArrivalsOffer arrivals={arrivals} address={address} kind={kind} />
      </div>

      <HoldStill screen={screen} rows={items}>
        {!first.prev && (
          <div data-intro={isIntroVisible ? "visible" : "passed"} className="flow-root">
            <ListTotal value={first.total}>{intro}</ListTotal>
          </div>
        )}
        <div
          role="feed"
          data-pin={first.pin}
          data-has-opening={opening && ""}
          data-waiting={jump.isPending ? "" : undefined}
          aria-label={label}
          aria-busy={pages.isLoading || jump.isPending || isReturning}
          hidden={items.length === 0}
        >
          {kind.Around ? <kind.Around items={items}>{rows}</kind.Around> : rows}
        </div>
        <Tail {...{ address, pages, noun, jump }} whenEmpty={props.whenEmpty} />
      </HoldStill>
    </ListContext>
  );
}
