"use client";

// The server renders times in UTC. A time renders again in the browser only if it reads differently there.
import { useTranslations } from "next-intl";
import { useSyncExternalStore, type PointerEvent, type ReactNode } from "react";
import { agoOf } from "./formats";
import { createStore } from "./store";

const TICK_MS = 30_000;

const clock = createStore(Date.now());
if (typeof window !== "undefined") setInterval(() => clock.set(Date.now()), TICK_MS);
const now = (): number => (typeof window === "undefined" ? Date.now() : clock.get());

export const FULL = { dateStyle: "medium", timeStyle: "short" } as const;

export function inFull(time: string): string {
  return new Date(time).toLocaleString(document.documentElement.lang, FULL);
}

function showInFull({ currentTarget: time }: PointerEvent<HTMLTimeElement>): void {
  time.title = inFull(time.dateTime);
}

/** How long ago something was. The pointer shows its full time. */
export function Ago({ value }: { value: string }): ReactNode {
  const t = useTranslations("time");
  const time = Date.parse(value);
  const text = useSyncExternalStore(
    clock.subscribe,
    () => agoOf(time, now(), t, true),
    () => agoOf(time, now(), t, false),
  );
  return (
    <time dateTime={value} onPointerEnter={showInFull} suppressHydrationWarning>
      {text}
    </time>
  );
}
