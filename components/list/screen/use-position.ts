import { useState } from "react";
import type { Item } from "@/lib/lists/page";
import { isEndless, type ListAddress } from "../address";
import type { Pages } from "../data/use-pages";
import { sideToLoad } from "../decide/offer";
import type { Sight } from "../decide/read";
import { area, feedSpan } from "./measure";
import type { Screen } from "./screen";
import { useWatch } from "./use-watch";

export interface Position<Value> {
  /** The item at the top of the window. */
  top: Item<Value> | undefined;
  /** Its page, in a list with page numbers. */
  page: number | undefined;
  isIntroVisible: boolean;
}

/** Follows the reader through the list, and loads more items on whichever side they are running out. */
export function usePosition<Value>(
  address: ListAddress,
  pages: Pages<Value>,
  screen: Screen,
): Position<Value> {
  const { items, first, last, mode, isLoading, failed } = pages;
  const [top, setTop] = useState(items[0]);
  const [isIntroVisible, setIntroVisible] = useState(first.prev === null);

  function follow({ shown }: Sight): void {
    const span = feedSpan();
    const nearest = items.at(span.top > area().top ? 0 : -1);
    setTop(items.find(({ id }) => id === shown[0]) ?? nearest);
    setIntroVisible(first.prev === null && span.top > 1.5 * area().top);

    if (isLoading || failed || !isEndless(address)) return;
    const has = { prev: first.prev !== null, next: last.next !== null };
    const side = sideToLoad(span, innerHeight, has);
    if (side) pages.extend(side);
  }
  useWatch(screen, follow, isLoading);

  if (mode.kind !== "numbered") return { top, page: undefined, isIntroVisible };
  const page = top?.position ? Math.ceil(top.position / address.limit) : mode.page;
  return { top, page, isIntroVisible };
}
