import type { ComponentType } from "react";

/** How one kind of item looks. It is all that a new list has to supply. */
export interface ItemKind<Value> {
  noun: string;
  /** Said when the list has no items. */
  empty: string;
  Item: ComponentType<{ value: Value; position: number | null }>;
  /** A line or two, for the panel of arrivals. */
  Summary: ComponentType<{ value: Value }>;
}
