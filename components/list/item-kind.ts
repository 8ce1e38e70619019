import type { FunctionComponent, ReactNode } from "react";
import type { Item } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import type messages from "@/locales/en.json";

/** The key of the words for one kind of item, under `kinds` in the translation files. */
export type Noun = keyof typeof messages.kinds;

/** How one kind of item is rendered. A new list has to supply nothing else. */
export interface ItemKind<Value> {
  noun: Noun;
  Item: FunctionComponent<{ value: Value; position: number | null }>;
  /** What is still shown below an item that is gone or hidden. */
  Remains?: FunctionComponent<{ id: Id; remains: Partial<Value> }>;
  /** Renders the item in a line or two, for the panel of arrivals. */
  Summary: FunctionComponent<{ value: Value }>;
  /** Wraps all the rows, to load in one request what each of them would otherwise ask for. */
  Around?: FunctionComponent<{ items: Item<Value>[]; children: ReactNode }>;
  /** A list of these needs no scrubber while it fits on one page. */
  isBrief?: boolean;
}
