import { createContext, use } from "react";
import type { Slot } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import type { ListAddress } from "./address";
import type { Screen } from "./screen/screen";

/** What an item or a composer may ask of the list that it is in. */
export interface ListActions<Value> {
  address: ListAddress;
  screen: Screen;
  /** The reader may not write to this list. */
  isClosed: boolean;
  replace(id: Id, slot: Slot<Value>): void;
  /** Shows the new arrivals, including the item `id` that the reader has just written. */
  showOwn(id: Id): void;
}

export const ListContext = createContext<ListActions<never> | undefined>(undefined);

/** How many items the list has at its pin, for its intro. A feed has no total. */
export const ListTotal = createContext<number | null>(null);

export function useList<Value>(): ListActions<Value> {
  const actions = use(ListContext);
  if (!actions) throw new Error("This component belongs inside a List.");
  return actions;
}
