"use client";

import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import { FULL, inFull } from "./ago";
import { useHydrated } from "./use-hydrated";

/** A date with its time of day. The server renders it in UTC, and the browser in the reader's time zone. */
export function Time({ value }: { value: string }): ReactNode {
  const locale = useLocale();
  return (
    <time dateTime={value} className="whitespace-nowrap" suppressHydrationWarning>
      {useHydrated()
        ? inFull(value)
        : new Date(value).toLocaleString(locale, { ...FULL, timeZone: "UTC" })}
    </time>
  );
}
