import { useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { fetchPage, hrefToPage, isEndless, type ListAddress } from "../address";
import type { Pages } from "../data/use-pages";
import { loadForReturn, TOP, type Landing, type Place } from "../decide/land";
import {
  currentEntry,
  hasLeftLoadedUrl,
  navigationType,
  pushUrl,
  recallPlace,
  rememberPlace,
  replaceUrl,
} from "./history";
import { rowOf } from "./measure";
import type { Screen } from "./screen";

/** A page to show, and perhaps the position on it to land at. */
export interface Turn {
  page: number;
  pin: string;
  position?: number;
}

export interface History {
  /** The reader has come back to this page by Back, Forward or a reload. */
  hasReturned: boolean;
  /** The items of the place that they left are being loaded. */
  isReturning: boolean;
  /** Shows a page of a numbered list as a new entry, with no new document. */
  turn(to: Turn): Promise<void>;
}

/** Saves the reader's place when they leave, and returns them to it. */
export function useHistory<Value>(
  address: ListAddress,
  pages: Pages<Value>,
  screen: Screen,
): History {
  const { first, mode, items } = pages;
  const entry = useRef("");
  const [hasReturned, setReturned] = useState(false);
  const [returns, setReturns] = useState(0);

  function save(): void {
    // While a return is on its way, the screen shows something other than this entry's place.
    if (returns > 0 || mode.kind === "arrivals") return;
    rememberPlace(entry.current, { ...screen.place(), pin: first.pin });
  }

  async function whileReturning(work: () => Promise<unknown>): Promise<void> {
    setReturns((count) => count + 1);
    try {
      await work();
    } finally {
      screen.reveal();
      setReturns((count) => count - 1);
    }
  }

  async function returnTo(place: Place, isReload = false): Promise<void> {
    const landing: Landing = { to: "place", anchors: place.anchors };
    const ids = items.map(({ id }) => id);
    const params = loadForReturn(place, { pin: first.pin, ids, isReload });
    if (!params) return void screen.land(landing);
    const { around } = params;
    // The place's pin may have expired.
    const loaded = await pages
      .open(params, () => landing)
      .catch(() => pages.open({ around }, () => landing));
    if (loaded.some(({ id }) => place.anchors.some((anchor) => anchor.id === id))) return;
    // Every row that was on the screen has left the list, so show the one that took their place.
    const [standIn] = (await fetchPage(address, { around, limit: 1 })).items;
    if (standIn) screen.land({ to: "row", id: standIn.id });
  }

  /** Shows the entry that Back or Forward has made the current one. */
  function followEntry(): void {
    entry.current = currentEntry();
    const place = recallPlace(entry.current);
    if (!place && location.hash) return;
    const page = new URLSearchParams(location.search).get("page") ?? 1;
    whileReturning(() =>
      place?.row ? returnTo(place) : pages.open({ page, pin: place?.pin ?? first.pin }, () => TOP),
    ).catch(() => location.reload());
  }

  const arrive = useEffectEvent(() => {
    // The reader went back or forward before this script had loaded.
    if (hasLeftLoadedUrl()) return followEntry();
    entry.current = currentEntry();
    const place = recallPlace(entry.current);
    const type = navigationType();
    if (!place?.row || type === "navigate") return;
    setReturned(true);
    // The first frame may have restored the place. A return that fails leaves the page as the server sent it.
    if (screen.isHidden())
      whileReturning(() => returnTo(place, type === "reload")).catch(() => undefined);
  });

  /** Back and Forward between entries of this document: turned pages, and links to a fragment. */
  const onPop = useEffectEvent(() => {
    save();
    followEntry();
  });

  /** A browser that kept the whole page in memory may still have lost its scroll position. */
  const onShow = useEffectEvent(({ persisted }: PageTransitionEvent) => {
    const place = persisted ? recallPlace(entry.current) : undefined;
    if (place) screen.land({ to: "place", anchors: place.anchors });
  });

  const onLeave = useEffectEvent(save);
  useLayoutEffect(() => {
    arrive();
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("popstate", () => onPop(), options);
    addEventListener("pageshow", (event) => onShow(event), options);
    addEventListener("pagehide", () => onLeave(), options);
    // A phone may close a tab in the background with no further event.
    document.addEventListener("visibilitychange", () => document.hidden && onLeave(), options);
    return () => listening.abort();
  }, []);

  async function turn({ position: wanted, ...to }: Turn): Promise<void> {
    const left = { ...screen.place(), pin: first.pin };
    const position = items.find(({ id }) => id === left.around)?.position;
    const leftPage = position ? Math.ceil(position / address.limit) : undefined;
    await pages.turn(to, (loaded) => {
      const item = loaded.find(({ position }) => position === wanted) ?? loaded[0];
      if (leftPage) replaceUrl(hrefToPage(address, leftPage));
      rememberPlace(entry.current, left);
      entry.current = pushUrl(hrefToPage(address, to.page));
      if (item) rowOf(item.id)?.focus({ preventScroll: true });
      const isAtTop = item === loaded[0] && (to.page === 1 || !isEndless(address));
      return item && !isAtTop ? { to: "row", id: item.id } : TOP;
    });
  }
  return { hasReturned, isReturning: returns > 0, turn };
}
