import { useShortcuts } from "../platform/ui/use-shortcuts";
import { area, rowOf, rowsInArea } from "./screen/measure";
import type { Screen } from "./screen/screen";

/** A list's keyboard shortcuts. j and k move by one item, and the others use a control on the page. */
export function useListKeys(screen: Screen): void {
  const press = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.click();
  useShortcuts({
    j: () => step(screen, "nextElementSibling"),
    k: () => step(screen, "previousElementSibling"),
    n: press("a[rel=next]"),
    p: press("a[rel=prev]"),
  });
}

/** Moves to the next or previous item: from the focused item if it is on screen, or else from the one being read. */
function step(screen: Screen, way: "nextElementSibling" | "previousElementSibling"): void {
  const rows = rowsInArea().filter(({ top }, index) => index === 0 || top < innerHeight);
  const focusedId = document.activeElement?.closest("article")?.dataset.id;
  const from = rows.find(({ id }) => id === focusedId) ?? rows[0];
  if (!from) return;

  const isYetToRead = from.id !== focusedId && from.top > area().top + 2;
  const next = isYetToRead ? rowOf(from.id) : rowOf(from.id)?.[way];
  if (!(next instanceof HTMLElement)) return;
  next.focus({ preventScroll: true });
  screen.land({ to: "row", id: next.dataset.id ?? "" });
}
