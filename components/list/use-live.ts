import { useEffect, useEffectEvent, useState } from "react";
import { watchList } from "@/components/api/socket";
import type { Id } from "@/lib/ids/id";
import type { Hint } from "@/lib/live/hints";
import { MAX_PAGE_SIZE } from "@/lib/platform/limits";
import { fetchPage, routeOf, type ListAddress } from "./address";
import type { Pages } from "./use-pages";

/** However busy the list, the page looks no more often than this. */
const MIN_INTERVAL_MS = 1000;
/** With no socket, or after a failure, how often what is loaded is read again for edits and deletions. */
const FALLBACK_MS = 15_000;

export interface Live {
  isLive: boolean;
  /** Goes up whenever there may be new arrivals. */
  hints: number;
}

/** Listens for hints about the list, and keeps the loaded items as they are now. */
export function useLive<Value>(address: ListAddress, pages: Pages<Value>): Live {
  const [isLive, setLive] = useState(false);
  const [hints, setHints] = useState(0);
  const path = routeOf(address);

  const refresh = useEffectEvent(async (changed: Set<Id> | "all") => {
    const stale = pages.items.filter(({ id }) => changed === "all" || changed.has(id));
    // One item is asked for by itself, and more by the fewest pages that hold them.
    const limit = stale.length === 1 ? 1 : MAX_PAGE_SIZE / 2;
    const numbers = new Set(
      stale.flatMap(({ position }) => (position ? Math.ceil(position / limit) : [])),
    );
    const ids = new Set(stale.map(({ id }) => id));
    for (const page of numbers) {
      const { items } = await fetchPage<Value>(address, { pin: pages.first.pin, limit, page });
      pages.replace(items.filter(({ id }) => ids.has(id)));
    }
  });

  useEffect(() => {
    let pending: Set<Id> | "all" | undefined;
    let lookedAt = -Infinity;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function look(): void {
      if (pending) refresh(pending).catch(() => (pending = "all"));
      pending = timer = undefined;
      lookedAt = performance.now();
      setHints((count) => count + 1);
    }

    function note(changed: Hint["changed"]): void {
      pending =
        changed === "all" || pending === "all" ? "all" : new Set([...(pending ?? []), ...changed]);
      timer ??= setTimeout(look, Math.max(lookedAt + MIN_INTERVAL_MS - performance.now(), 0));
    }

    let isFlowing = false;
    let hasMissed = false;
    const fallback = setInterval(() => {
      const mayBeStale = !isFlowing || pending === "all";
      if (mayBeStale && !document.hidden) note("all");
    }, FALLBACK_MS);
    const stop = watchList(path, {
      onHint: ({ changed }) => note(changed),
      onLive(now) {
        if (now) note(hasMissed ? "all" : []);
        hasMissed = true;
        setLive((isFlowing = now));
      },
    });
    return () => {
      stop();
      clearInterval(fallback);
      clearTimeout(timer);
    };
  }, [path]);

  return { isLive, hints };
}
