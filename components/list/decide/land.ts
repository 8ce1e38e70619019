// Where to scroll when the reader opens a list, moves in it, or comes back to it.
import type { Item } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import type { ListStart } from "../address";
import type { Anchor } from "./hold";

/** `row` puts a row just below the top bar. `among` puts it lower, so that what precedes it shows too. */
export type Landing =
  { to: "top" } | { to: "row" | "among"; id: Id } | { to: "place"; anchors: Anchor[] };

/** Chooses a landing once the items have loaded. With none, what is being read stays still. */
export type ChooseLanding = (items: Item<unknown>[]) => Landing | undefined;

export const TOP: Landing = { to: "top" };

/** What is kept of the screen for Back, Forward and reload. It has no anchors at the very top of a list. */
export interface Place {
  pin: string;
  anchors: Anchor[];
  /** The first item on the screen. */
  around?: Id;
  /** The row being read, with the window's width and the font. While none of them changes, the row alone restores the place. */
  row?: { id: Id; top: number; height: number; width: number; font: string };
}

/** How a link to an item opens. A link to the first item of a list opens at the `heading` above it. */
export interface Opening {
  id: Id;
  at: "heading" | "row" | "among";
}

export function openingOf({ page, target, standIn }: ListStart<unknown>): Opening | undefined {
  if (standIn) return { id: standIn, at: "among" };
  if (!target) return undefined;
  const isFirst = page.prev === null && page.items[0]?.id === target;
  return { id: target, at: isFirst ? "heading" : "row" };
}

export function landingAt(position: number, items: Item<unknown>[]): Landing | undefined {
  const id = items.find((item) => item.position === position)?.id;
  if (!id) return undefined;
  return position === 1 ? TOP : { to: "row", id };
}

/** What must be loaded to return to a place. Back returns to the list as it was, and a reload to the list as it is. */
export function loadForReturn(
  place: Place,
  now: { pin: string; ids: Id[]; isReload: boolean },
): { pin: string; around: Id } | undefined {
  const pin = now.isReload ? now.pin : place.pin;
  const { around, row } = place;
  if (!around || !row) return undefined;
  // The first item on the screen may end one page, and the one being read start the next.
  const isLoaded = pin === now.pin && [around, row.id].every((id) => now.ids.includes(id));
  return isLoaded ? undefined : { pin, around };
}
