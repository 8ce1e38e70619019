"use client";

import type { ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

const STYLE = { dateStyle: "medium", timeStyle: "short" } as const;
const inUtc = new Intl.DateTimeFormat("en-GB", { ...STYLE, timeZone: "UTC" });
const inLocalZone = new Intl.DateTimeFormat("en-GB", STYLE);

/** In UTC from the server, which does not know the reader's zone, and then in that zone. */
export function Time({ value }: { value: string }): ReactNode {
  const format = useHydrated() ? inLocalZone : inUtc;
  return (
    <time dateTime={value} className="whitespace-nowrap" suppressHydrationWarning>
      {format.format(new Date(value))}
    </time>
  );
}
