import type { ComponentType } from "react";
import type messages from "@/components/messages/en.json";

/** Names the words for a kind of item, under `kinds` in the catalogues. */
export type Noun = keyof typeof messages.kinds;

/** How one kind of item looks. It is all that a new list has to supply. */
export interface ItemKind<Value> {
  noun: Noun;
  Item: ComponentType<{ value: Value; position: number | null }>;
  /** A line or two, for the panel of arrivals. */
  Summary: ComponentType<{ value: Value }>;
}
