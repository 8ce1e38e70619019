import type { ReactNode } from "react";
import type { Place } from "../decide/land";

/**
 * Keeps a list hidden until it is scrolled to where it should open, so that the first frame with items shows
 * the right ones. It runs before the page's other scripts have loaded, and so can use nothing outside itself.
 * If it cannot restore a place, it leaves the list hidden for `useHistory`.
 */
function openInPlace(): void {
  const { dataset } = document.documentElement;
  const [{ type = "navigate" } = {}] = performance.getEntriesByType("navigation") as {
    type?: string;
  }[];
  let saved: Place | undefined;
  try {
    const places = JSON.parse(sessionStorage.getItem("dogear:places") ?? "{}") as object;
    const { entry } = (history.state ?? {}) as { entry?: string };
    if (type !== "navigate") saved = (places as Record<string, Place | undefined>)[entry ?? ""];
  } catch {
    // Storage is switched off.
  }
  // With no saved place, the style sheet hides only a list that opens at an item.
  dataset.landing = saved?.row ? "place" : "opening";

  function restore(
    pin: string,
    { id, top, height, width, font }: NonNullable<Place["row"]>,
  ): boolean {
    const isSameList = document.querySelector<HTMLElement>("[data-pin]")?.dataset.pin === pin;
    if (!isSameList && type !== "reload") return false;
    const row = document.querySelector(`[role=feed] > [data-id="${CSS.escape(id)}"]`);
    const box = row?.getBoundingClientRect();
    if (!row || !box || innerWidth !== width || Math.abs(box.height - height) > 0.5) return false;
    const isSameFont = getComputedStyle(document.body).scrollMarginRight === font;
    if (!isSameFont || document.fonts.status === "loading") return false;
    scrollBy(0, Math.round(box.top - top));
    return Math.abs(row.getBoundingClientRect().top - top) < 1;
  }

  function open(): void {
    const row = document.querySelector("[data-opening]");
    if (row?.getAttribute("data-opening") !== "heading") row?.scrollIntoView();
    // A search hit opens at its first match, or at the closed fold that hides all of them.
    const marks = [...(row?.querySelectorAll("mark") ?? [])];
    const foldOf = (mark?: Element): Element | null | undefined =>
      mark?.closest("details:not([open])");
    const match = marks.find((mark) => !foldOf(mark)) ?? foldOf(marks[0]);
    if (match && match.getBoundingClientRect().bottom > innerHeight * 0.75) {
      match.scrollIntoView({ block: "center" });
    }
  }

  document.addEventListener(
    "readystatechange",
    () => {
      if (dataset.landing === undefined) return;
      if (!saved?.row) open();
      else if (!restore(saved.pin, saved.row)) return;
      delete dataset.landing;
    },
    { once: true },
  );
}

/** Goes before the list in the document. */
export function FirstFrame({ nonce }: { nonce: string | undefined }): ReactNode {
  const script = { __html: `(${openInPlace.toString()})()` };
  return <script nonce={nonce} dangerouslySetInnerHTML={script} suppressHydrationWarning />;
}
