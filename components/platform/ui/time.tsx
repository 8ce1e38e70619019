"use client";

// The server renders times in UTC. A time renders again in the browser only if it reads differently there.
import { useLocale } from "next-intl";
import { useSyncExternalStore, type ReactNode } from "react";
import { agoOf, timeFormat } from "./formats";
import { createStore } from "./store";

const TICK_MS = 30_000;

const clock = createStore(Date.now());
if (typeof window !== "undefined") setInterval(() => clock.set(Date.now()), TICK_MS);
const now = (): number => (typeof window === "undefined" ? Date.now() : clock.get());

function useLocalText(textIn: (timeZone?: string) => string): string {
  return useSyncExternalStore(clock.subscribe, textIn, () => textIn("UTC"));
}

/** A date with its time of day. */
export function Time({ value }: { value: string }): ReactNode {
  const locale = useLocale();
  const text = useLocalText((zone) => timeFormat(locale, zone).format(Date.parse(value)));
  return (
    <time dateTime={value} className="whitespace-nowrap" suppressHydrationWarning>
      {text}
    </time>
  );
}

/** How long ago something was. The pointer shows its full time. */
export function Ago({ value }: { value: string }): ReactNode {
  const locale = useLocale();
  const time = Date.parse(value);
  const text = useLocalText((zone) => agoOf(time, now(), locale, zone));
  return (
    <time
      dateTime={value}
      onPointerEnter={({ currentTarget }) =>
        (currentTarget.title = timeFormat(locale).format(time))
      }
      suppressHydrationWarning
    >
      {text}
    </time>
  );
}
