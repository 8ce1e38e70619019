import { useEffect, useEffectEvent, useState } from "react";
import type { Hint } from "@/lib/delivery/live/hints";
import type { Item } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { watchList } from "../../platform/api/socket";
import { refetchPage, type ListAddress } from "../address";
import { rowsInArea } from "../screen/measure";
import { touchSettled } from "../screen/touch";
import type { Pages } from "./use-pages";

/** The shortest time between two refreshes, however many hints come. */
const MIN_INTERVAL_MS = 1000;
/** How often the loaded items are fetched again for edits and deletions, with no socket or after a failure. */
const FALLBACK_MS = 15_000;

export interface Live {
  isLive: boolean;
  /** A counter that goes up whenever there may be new arrivals. */
  hints: number;
}

/** Listens for hints about the list, and keeps the loaded items up to date. */
export function useLive<Value>(address: ListAddress, pages: Pages<Value>): Live {
  const [isLive, setLive] = useState(false);
  const [hints, setHints] = useState(0);
  const path = address.route;
  const isFeed = pages.mode.kind === "feed";

  const refresh = useEffectEvent(async (changed: Set<Id> | "all") => {
    if (changed !== "all" && changed.size === 0) return;
    if (isFeed) return refreshInSight(address, pages);
    const stale = pages.loaded.filter(({ id }) => changed === "all" || changed.has(id));
    // Fetch a single stale item as a page of one, and many as a few large pages.
    const isFew = stale.length <= 2 * address.limit;
    const limit = stale.length === 1 ? 1 : isFew ? address.limit : MAX_PAGE_SIZE / 2;
    const numbers = new Set(
      stale.flatMap(({ position }) => (position ? Math.ceil(position / limit) : [])),
    );
    const before = new Map(stale.map((item) => [item.id, contentOf(item)]));
    // A hint that names an item may be about something that only its row knows, such as a comment just added.
    const hasChanged = (item: Item<Value>): boolean =>
      changed === "all"
        ? before.has(item.id) && before.get(item.id) !== contentOf(item)
        : changed.has(item.id);
    for (const page of numbers) {
      const { items } = await refetchPage<Value>(address, { pin: pages.first.pin, limit, page });
      await touchSettled();
      pages.replace(items.filter(hasChanged));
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
    const fallback = setInterval(() => {
      // A feed gets no hints about edits.
      const mayBeStale = isFeed || !isFlowing || pending === "all";
      if (mayBeStale && !document.hidden) note("all");
    }, FALLBACK_MS);
    const stop = watchList(path, {
      onHint: ({ changed }) => note(changed),
      onLive(now) {
        // No hint tells of a change that came before the subscription, even one just after the page was sent.
        if (now) note("all");
        setLive((isFlowing = now));
      },
    });
    return () => {
      stop();
      clearInterval(fallback);
      clearTimeout(timer);
    };
  }, [path, isFeed]);

  return { isLive, hints };
}

/** An item that has not changed is left alone, so that its row does not render again. */
function contentOf(item: Item<unknown>): string {
  return JSON.stringify(item.state === "live" ? item.value : [item.state, item.remains]);
}

/** Refreshes the items of a feed that are on screen. A feed has no positions to ask by, and omits deleted items. */
async function refreshInSight<Value>(address: ListAddress, pages: Pages<Value>): Promise<void> {
  const ids = rowsInArea().map(({ id }) => id);
  if (ids.length === 0) return;
  const { items, next } = await refetchPage<Value>(address, {
    pin: pages.first.pin,
    around: ids[0],
    limit: 2 * ids.length,
  });
  const now = ids.map(
    (id) => items.find((item) => item.id === id) ?? { id, state: "gone" as const },
  );
  await touchSettled();
  // An item after the last one found may be on the next page and not deleted, so leave it as it is.
  pages.replace(next ? now.slice(0, now.findLastIndex(({ state }) => state === "live") + 1) : now);
}
