import type { FunctionComponent } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { createStore } from "../platform/ui/store";

/** What a list shows while the reader selects items in it. Its code is fetched only then. */
export interface Picker {
  /** Goes first in each row that has an item. */
  Tick: FunctionComponent<{ id: Id; value: unknown }>;
  Bar: FunctionComponent;
}

export const currentPicker = createStore<Picker | undefined>(undefined);
