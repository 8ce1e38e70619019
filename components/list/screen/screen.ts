// The one place that scrolls a list. It holds what is being read still, whatever changes size around it.
import {
  anchorsFor,
  driftOf,
  roomFor,
  scrolledBetween,
  type Anchor,
  type Extent,
} from "../decide/hold";
import type { Landing, Place } from "../decide/land";
import { sightOf, type Sight } from "../decide/read";
import {
  area,
  clearArea,
  extent,
  fontInUse,
  hasEnd,
  hasStart,
  rowElements,
  rowsInArea,
  scrollTop,
} from "./measure";
import { locate, passageBelow } from "./text";

/** A reader this close to the end of the page, in pixels, is at its end. */
const NEAR_END = 80;

export interface Screen {
  /** Starts to hold the list in `frame` still. Returns a function that stops. */
  start(frame: HTMLElement): () => void;
  /** Undoes any movement of what is being read since the last call. Scrolling and resizing call it by themselves. */
  hold(): void;
  /** Like `hold`, after rows were added or removed. Call `hold` just before the change: any scroll since is the browser's. */
  holdNewRows(): void;
  /** Returns false if the landing's row is not on the page. */
  land(landing: Landing): boolean;
  place(): Omit<Place, "pin">;
  sight(): Sight;
  /** Whether `FirstFrame` still hides the list. Nothing counts as shown meanwhile. */
  isHidden(): boolean;
  reveal(): void;
  /** Calls `listener` in the next frame, and in each frame in which the sight may have changed. */
  watch(listener: (sight: Sight) => void): () => void;
}

/** The screen as it was when it was last measured. */
interface Held extends Extent {
  anchors: Anchor[];
  height: number;
  isAtEnd: boolean;
}

/** With `followsEnd`, a reader at the end of the list stays at its end as it grows, as in a conversation. */
export function createScreen({ followsEnd }: { followsEnd: boolean }): Screen {
  let frame: HTMLElement | undefined;
  let sizes: ResizeObserver | undefined;
  let held: Held | undefined;
  /** What the reader has clicked or typed in since they last scrolled. */
  let pressed: Element | undefined;
  let roomAbove = 0;
  const listeners = new Set<(sight: Sight) => void>();
  let isTelling = false;

  const sight = (): Sight => sightOf(rowsInArea(), clearArea());
  const isHidden = (): boolean => document.documentElement.dataset.landing !== undefined;

  function tellListeners(): void {
    if (isTelling) return;
    isTelling = true;
    requestAnimationFrame(() => {
      isTelling = false;
      if (isHidden()) return tellListeners();
      const now = sight();
      for (const listener of [...listeners]) listener(now);
    });
  }

  function currentAnchors(): Anchor[] {
    // At the very top, the heading is what is being read.
    if (hasStart() && scrollTop() <= 0) return [];
    const row = pressed?.closest<HTMLElement>("[role=feed] > *")?.dataset.id;
    return anchorsFor({ area: area(), rows: rowsInArea(), pressed: row, passageBelow });
  }

  /** `error` is the fraction of a pixel that could not be scrolled. It is kept so that such errors do not add up. */
  function measure(error = 0, kept?: Anchor): void {
    const now = extent();
    const found = pressed?.closest("[data-intro]") ? [] : currentAnchors();
    const anchors = found.map((anchor) => ({ ...anchor, top: anchor.top - error }));
    // Keeping the same passage stops the text from creeping while a window is dragged to another width.
    if (kept?.passage && anchors[0]?.passage && kept.id === anchors[0].id) anchors[0] = kept;
    const isAtEnd = followsEnd && hasEnd() && now.scroll >= now.end - NEAR_END;
    held = { ...now, anchors, height: document.body.offsetHeight, isAtEnd };
    tellListeners();
  }

  function setRoom(above: number, pageHeight: number): void {
    roomAbove = above;
    // Neither changes the size of an observed element, which would call `hold` again.
    frame?.style.setProperty("top", `${above}px`);
    document.documentElement.style.minHeight = pageHeight ? `${pageHeight}px` : "";
  }

  /** Scrolls by `pixels`, adding blank space if the page is too short. Returns the fraction that is left. */
  function moveBy(pixels: number): number {
    const { clientHeight } = document.documentElement;
    const exact = scrollTop() - roomAbove + pixels;
    const end = document.body.offsetHeight - clientHeight;
    const { scroll, above, below } = roomFor(Math.round(exact), { end, hasStart: hasStart() });
    setRoom(above, below > 0 && scroll > 0 ? scroll + clientHeight : 0);
    scrollBy(0, scroll - scrollTop());
    const left = exact - (scrollTop() - above);
    return Math.abs(left) < 1 ? left : 0;
  }

  function hold(): void {
    if (held) holdAfter(held, scrolledBetween(held, extent()));
  }

  /** Undoes all movement since `before`, except the `scrolled` pixels that were the reader's own doing. */
  function holdAfter(before: Held, scrolled: number): void {
    if (scrolled !== 0) pressed = undefined;

    const growth = document.body.offsetHeight - before.height;
    if (before.isAtEnd && scrolled === 0 && growth > 0 && growth < innerHeight) {
      setRoom(0, 0);
      scrollTo(0, extent().end);
      return measure();
    }

    const best = driftOf(before.anchors, locate);
    const moved = best ? best.drift + scrolled : 0;
    const error = Math.abs(moved) > 0.5 ? moveBy(moved) : moved;
    if (scrolled === 0) measure(error, best?.anchor);
    else measure();
  }

  function land(landing: Landing): boolean {
    const best = driftOf(anchorsOf(landing), locate);
    if (!best && landing.to !== "top") return false;
    pressed = undefined;
    if (best && landing.to === "place") {
      measure(moveBy(best.drift), best.anchor);
      return true;
    }
    const scroll = best ? scrollTop() - roomAbove + best.drift : 0;
    setRoom(0, 0);
    scrollTo(0, Math.round(scroll));
    measure();
    return true;
  }

  function observeSizes(): void {
    sizes?.disconnect();
    for (const element of [document.body, ...rowElements()]) sizes?.observe(element);
  }

  function onPress({ target }: Event): void {
    hold();
    pressed = target instanceof Element ? target : undefined;
    measure();
  }

  return {
    hold,
    land,
    sight,
    isHidden,
    reveal: () => delete document.documentElement.dataset.landing,

    start(element) {
      frame = element;
      // Browsers that anchor scrolling by themselves choose other anchors, and the rest do nothing.
      document.documentElement.style.overflowAnchor = "none";
      const listening = new AbortController();
      const options = { signal: listening.signal, passive: true, capture: true };
      addEventListener("scroll", hold, { ...options, capture: false });
      addEventListener("resize", hold, options);
      element.addEventListener("pointerdown", onPress, options);
      element.addEventListener("keydown", onPress, options);
      sizes = new ResizeObserver(hold);
      observeSizes();
      measure();
      return () => {
        listening.abort();
        sizes?.disconnect();
        held = undefined;
      };
    },

    holdNewRows() {
      if (held) holdAfter(held, 0);
      observeSizes();
    },

    place() {
      hold();
      pressed = undefined;
      const anchors = currentAnchors();
      const rows = rowsInArea();
      const read = rows.find(({ id }) => id === anchors[0]?.id);
      if (!read) return { anchors };
      const { id, top, bottom } = read;
      const row = { id, top, height: bottom - top, width: innerWidth, font: fontInUse() };
      return { anchors, around: rows[0]?.id, row };
    },

    watch(listener) {
      listeners.add(listener);
      tellListeners();
      return () => listeners.delete(listener);
    },
  };
}

function anchorsOf(landing: Landing): Anchor[] {
  if (landing.to === "top") return [];
  if (landing.to === "place") return landing.anchors;
  return [{ id: landing.id, top: landing.to === "row" ? area().top : innerHeight / 3 }];
}
