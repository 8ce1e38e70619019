// Reads the geometry of the list from the page. Nothing here changes the page.
import type { Id } from "@/lib/platform/ids/id";
import type { Extent, RowBox, Span } from "../decide/hold";

const feed = (): HTMLElement | null => document.querySelector("[role=feed]");

export function rowElements(): HTMLElement[] {
  return [...(feed()?.children ?? [])] as HTMLElement[];
}

export function rowOf(id: Id): HTMLElement | null {
  return document.querySelector(`[role=feed] > article[data-id="${CSS.escape(id)}"]`);
}

export function feedSpan(): Span {
  return feed()?.getBoundingClientRect() ?? { top: 0, bottom: 0 };
}

/** A length that differs from font to font. A font that came too late for one visit may be used in the next. */
export function fontInUse(): string {
  return getComputedStyle(document.body).scrollMarginRight;
}

/** The window below the top bar. */
export function area(): Span {
  const top = document.querySelector<HTMLElement>("body > header")?.offsetHeight ?? 0;
  return { top, bottom: innerHeight };
}

/** The area without the bars and sheets that cover the list from below. They are marked with `data-cover`. */
export function clearArea(): Span {
  const middle = innerWidth / 2;
  const tops = [...document.querySelectorAll("[data-cover]")].flatMap((cover) => {
    const { top, left, right } = cover.getBoundingClientRect();
    const isOver = left < middle && right > middle;
    return isOver && getComputedStyle(cover).visibility === "visible" ? top : [];
  });
  return { ...area(), bottom: Math.min(innerHeight, ...tops) };
}

/** The rows in the area, and the first row below it. */
export function rowsInArea(): RowBox[] {
  const { top, bottom } = area();
  const all = rowElements();
  // Scroll positions are rounded, so the row above may show by a fraction of a pixel.
  const start = firstIndex(all.length, (index) => boxOf(all[index]).bottom > top + 2);
  const rows: RowBox[] = [];
  for (const row of all.slice(start)) {
    const box = boxOf(row);
    rows.push(box);
    if (box.top >= bottom) break;
  }
  return rows;
}

function boxOf(row: HTMLElement | undefined): RowBox {
  const { top = 0, bottom = 0 } = row?.getBoundingClientRect() ?? {};
  return { id: row?.dataset.id ?? "", top, bottom };
}

/** Measured like the rows. `scrollY` may differ from it while a phone's page is pinched larger. */
export function scrollTop(): number {
  return -document.documentElement.getBoundingClientRect().top;
}

export function extent(): Extent {
  const { scrollHeight, clientHeight, clientWidth } = document.documentElement;
  return { scroll: scrollTop(), end: scrollHeight - clientHeight, width: clientWidth };
}

/** Whether the page shows the list's heading, which means that no items precede the loaded ones. */
export function hasStart(): boolean {
  return document.querySelector("[data-intro]") !== null;
}

/** Whether the last loaded item is the last of the whole list. */
export function hasEnd(): boolean {
  const last = feed()?.lastElementChild;
  return last?.getAttribute("aria-posinset") === last?.getAttribute("aria-setsize");
}

/** The first index below `count` that passes `test`, or `count`. All indexes after it must pass too. */
export function firstIndex(count: number, test: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
