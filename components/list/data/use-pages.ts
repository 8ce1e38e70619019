import { useInfiniteQuery } from "@tanstack/react-query";
import { useCallback, useEffect, useId, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Item, Page, Slot } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import type { Params } from "../../platform/api/client";
import { fetchPage, isEndless, type ListStart } from "../address";
import type { ChooseLanding } from "../decide/land";
import type { Side } from "../decide/offer";
import { modeOf, type Mode } from "../mode";
import { rowsInArea } from "../screen/measure";
import type { Screen } from "../screen/screen";
import { followTouches, touchSettled } from "../screen/touch";
import { useOverlay } from "./use-overlay";

/** Pages that scroll far out of sight are dropped, and fetched again if the reader returns. */
const MAX_ITEMS = 300;
const MIN_PAGES = 3;

/** Consecutive pages of a list at one pin. Scrolling extends a stretch, and `open` starts a new one. */
interface Stretch<Value> {
  serial: number;
  pages: Page<Value>[];
}

export interface Pages<Value> {
  items: Item<Value>[];
  /** `items`, plus the items of the prefetched next page. */
  loaded: Item<Value>[];
  first: Page<Value>;
  last: Page<Value>;
  mode: Mode;
  isLoading: boolean;
  error: Error | null;
  /** The side on which loading failed. */
  failed: Side | undefined;
  extend(side: Side): void;
  /** Like `open`, but needs no request for a page that has been prefetched. */
  turn(to: { page: number; pin: string }, choose: ChooseLanding): Promise<Item<Value>[]>;
  /** Shows another part of the list. Returns the items that were loaded. */
  open(params: Params, choose: ChooseLanding): Promise<Item<Value>[]>;
  /** Like `open`, but only scrolls if the landing is among the items that are already loaded. */
  goTo(params: Params, choose: ChooseLanding): Promise<void>;
  /** Like `open`, but moves to `pin` (by default a fresh one) and stays at the item being read. */
  repin(pin?: string, choose?: ChooseLanding): Promise<Item<Value>[]>;
  /** Replaces items with newer versions. A page that is still being fetched cannot undo this. */
  replace(slots: (Slot<Value> & { id: Id })[]): void;
}

export function usePages<Value>({ address, page }: ListStart<Value>, screen: Screen): Pages<Value> {
  const [stretch, setStretch] = useState<Stretch<Value>>({ serial: 0, pages: [page] });
  const { overlay, replace, read } = useOverlay<Value>();
  const lastOpened = useRef(0);
  useEffect(followTouches, []);

  const maxPages =
    modeOf(page).kind === "arrivals"
      ? 0
      : Math.max(Math.floor(MAX_ITEMS / address.limit), MIN_PAGES);
  const query = useInfiniteQuery({
    queryKey: ["list", useId(), stretch.serial],
    async queryFn({ pageParam: cursor, signal, client, queryKey }) {
      const fetched = await read(() => fetchPage<Value>(address, { cursor }, signal));
      const loaded = client.getQueryData<{ pages: Page<Value>[] }>(queryKey)?.pages ?? [];
      const changesWhatIsAbove = cursor === loaded[0]?.prev || loaded.length === maxPages;
      if (changesWhatIsAbove) await touchSettled();
      return fetched;
    },
    initialData: { pages: stretch.pages, pageParams: stretch.pages.map(() => "") },
    initialPageParam: "",
    getNextPageParam: (last) => last.next,
    getPreviousPageParam: (first) => first.prev,
    maxPages,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
  });
  const { pages } = query.data;
  const first = pages[0] ?? page;
  const mode = useMemo(() => modeOf(first), [first]);
  const isScrolling = isEndless(address);
  const ahead = isScrolling ? undefined : pages[1];
  const loaded = useMemo(() => pages.flatMap((it) => it.items).map(overlay), [pages, overlay]);
  const items = useMemo(
    () => loaded.slice(0, loaded.length - (ahead?.items.length ?? 0)),
    [loaded, ahead],
  );

  const load = useCallback(
    async (params: Params) => {
      const pages = [await read(() => fetchPage<Value>(address, params))];
      // Load the following page too: part of it may be on screen, and would vanish for a moment.
      const cursor = isEndless(address) && pages[0]?.next;
      if (cursor) pages.push(await read(() => fetchPage<Value>(address, { cursor })));
      await touchSettled();
      return pages;
    },
    [address, read],
  );

  const show = useCallback(
    async (loading: Promise<Page<Value>[]>, choose?: ChooseLanding) => {
      const serial = ++lastOpened.current;
      const pages = await loading;
      const items = pages.flatMap((it) => it.items);
      if (serial !== lastOpened.current) return items;
      // Render and scroll in one step, so that no frame shows the new items at the old position.
      flushSync(() => setStretch({ serial, pages }));
      const landing = choose?.(items);
      if (landing) screen.land(landing);
      return items;
    },
    [screen],
  );
  const open = (params: Params, choose: ChooseLanding): Promise<Item<Value>[]> =>
    show(load(params), choose);
  const repin = useCallback(
    (pin?: string, choose?: ChooseLanding) =>
      show(
        loadAtReader((around) => load({ pin, around })),
        choose,
      ),
    [show, load],
  );
  async function goTo(params: Params, choose: ChooseLanding): Promise<void> {
    const landing = choose(items);
    if (!landing || !screen.land(landing)) await open(params, choose);
  }

  const { fetchNextPage, fetchPreviousPage } = query;
  const extend = useCallback(
    (side: Side) =>
      void (side === "next" ? fetchNextPage : fetchPreviousPage)({ cancelRefetch: false }),
    [fetchNextPage, fetchPreviousPage],
  );

  // A failed prefetch shows no error. The link to the next page then loads that page in the usual way.
  const lacksNext = !isScrolling && !ahead && mode.kind === "numbered" && first.next !== null;
  useEffect(() => void (lacksNext && extend("next")), [lacksNext, extend, stretch]);

  const failedSide = query.isFetchPreviousPageError ? "prev" : "next";
  return {
    items,
    loaded,
    first,
    last: pages.at(ahead ? 0 : -1) ?? page,
    mode,
    isLoading: isScrolling && query.isFetching,
    error: query.error,
    failed: isScrolling && query.isError && !query.isFetching ? failedSide : undefined,
    extend,
    turn: (to, choose) =>
      ahead?.page === to.page && ahead.pin === to.pin
        ? show(Promise.resolve([ahead]), choose)
        : open(to, choose),
    open,
    goTo,
    repin,
    replace,
  };
}

/** Loads the pages around the item being read. Tries again if the reader has scrolled out of them meanwhile. */
async function loadAtReader<Value>(
  load: (around: Id | undefined) => Promise<Page<Value>[]>,
): Promise<Page<Value>[]> {
  const around = rowsInArea()[0]?.id;
  const pages = await load(around);
  const now = rowsInArea()[0]?.id;
  const isThere = now === around || pages.some(({ items }) => items.some(({ id }) => id === now));
  return isThere ? pages : loadAtReader(load);
}
