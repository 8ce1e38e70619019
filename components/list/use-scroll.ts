import { useEffect, useEffectEvent, useState, type RefObject } from "react";
import type { Pages } from "./use-pages";
import { readingLine, visibleSpots } from "./viewport";

/** How near to the window, in its own heights, an end of the feed may come before more is loaded. */
const LOOK_AHEAD = 1.5;

export interface Scroll {
  /** The page of the item being read. */
  page: number | null;
  isIntroVisible: boolean;
}

/** Follows the reader's scrolling, and loads more in whichever direction is running out. */
export function useScroll<Value>(
  feed: RefObject<HTMLElement | null>,
  pages: Pages<Value>,
  limit: number,
): Scroll {
  const { items, first, last, isLoading, failed } = pages;
  const [page, setPage] = useState(first.page);
  const [isIntroVisible, setIntroVisible] = useState(first.prev === null);

  const measure = useEffectEvent(() => {
    if (!feed.current) return;
    const { top, bottom } = feed.current.getBoundingClientRect();
    const readingId = visibleSpots()[0]?.id;
    const position = (items.find(({ id }) => id === readingId) ?? items.at(-1))?.position;
    if (position) setPage(Math.ceil(position / limit));
    setIntroVisible(first.prev === null && top > 2 * readingLine());

    if (isLoading) return;
    const margin = LOOK_AHEAD * innerHeight;
    const wantsNext = last.next && bottom < innerHeight + margin;
    const wantsPrev = first.prev && top > -margin;
    if (wantsNext && !failed) pages.extend("next");
    else if (wantsPrev && !failed) pages.extend("prev");
  });

  useEffect(() => {
    const onChange = (): void => measure();
    const frame = requestAnimationFrame(onChange);
    addEventListener("scroll", onChange, { passive: true });
    addEventListener("resize", onChange);
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener("scroll", onChange);
      removeEventListener("resize", onChange);
    };
  }, [items, isLoading]);

  return { page, isIntroVisible };
}
