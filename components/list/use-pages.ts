import { useInfiniteQuery } from "@tanstack/react-query";
import { useCallback, useId, useMemo, useRef, useState } from "react";
import type { Params } from "@/components/api/client";
import type { Id } from "@/lib/ids/id";
import type { Item, Page, Slot } from "@/lib/lists/page";
import { fetchPage, type ListStart } from "./address";
import type { Spot } from "./viewport";

/** Pages that scroll far out of sight are dropped, and fetched again if the reader returns. */
const MAX_ITEMS = 300;
const MIN_PAGES = 3;

export type Landing = Spot | "top";

/** A stretch of a list at one pin. Scrolling extends it, and `open` starts another. */
interface Stretch<Value> {
  serial: number;
  pages: Page<Value>[];
  /** Where to scroll once it is shown. Without one, or if it is not there, the item being read holds still. */
  landing?: Landing;
}

export interface Pages<Value> {
  items: Item<Value>[];
  first: Page<Value>;
  last: Page<Value>;
  stretch: Stretch<Value>;
  isLoading: boolean;
  error: Error | null;
  /** The side on which loading failed. */
  failed: Side | undefined;
  extend(side: Side): void;
  /** Shows another part of the list, or another pin. Gives the items that it starts with. */
  open(params: Params, landing?: Landing): Promise<Item<Value>[]>;
  /** Shows what the reader has done to an item, whatever a page still on its way says. */
  replace(id: Id, slot: Slot<Value>): void;
}

export type Side = "prev" | "next";

export function usePages<Value>({ address, page }: ListStart<Value>): Pages<Value> {
  const [stretch, setStretch] = useState<Stretch<Value>>({ serial: 0, pages: [page] });
  const [replaced, setReplaced] = useState<Record<Id, Slot<Value>>>({});
  const lastOpened = useRef(0);

  const query = useInfiniteQuery({
    queryKey: ["list", useId(), stretch.serial],
    queryFn: ({ pageParam: cursor, signal }) => fetchPage<Value>(address, { cursor }, signal),
    initialData: { pages: stretch.pages, pageParams: stretch.pages.map(() => "") },
    initialPageParam: "",
    getNextPageParam: (last) => last.next,
    getPreviousPageParam: (first) => first.prev,
    // Arrivals have no way back, so none of them may be dropped.
    maxPages: page.page === null ? 0 : Math.max(Math.floor(MAX_ITEMS / address.limit), MIN_PAGES),
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
  });
  const { pages } = query.data;

  const items = useMemo(() => {
    const loaded = pages.flatMap((it) => it.items);
    return loaded.map((item): Item<Value> => {
      const slot = replaced[item.id];
      return slot && item.state === "live"
        ? { id: item.id, position: item.position, ...slot }
        : item;
    });
  }, [pages, replaced]);

  const open = useCallback(
    async (params: Params, landing?: Landing) => {
      const serial = ++lastOpened.current;
      const opened = await fetchPage<Value>(address, params);
      // The screen may reach into the following page, which should not blink out.
      const following = opened.next
        ? [await fetchPage<Value>(address, { cursor: opened.next })]
        : [];
      const pages = [opened, ...following];
      if (serial === lastOpened.current) setStretch({ serial, pages, landing });
      return pages.flatMap((it) => it.items);
    },
    [address],
  );

  const replace = useCallback((id: Id, slot: Slot<Value>) => {
    setReplaced((slots) => ({ ...slots, [id]: slot }));
  }, []);

  const { fetchNextPage, fetchPreviousPage } = query;
  const extend = useCallback(
    (side: Side) =>
      void (side === "next" ? fetchNextPage : fetchPreviousPage)({ cancelRefetch: false }),
    [fetchNextPage, fetchPreviousPage],
  );

  const failedSide = query.isFetchPreviousPageError ? "prev" : "next";
  return {
    items,
    first: pages[0] ?? page,
    last: pages.at(-1) ?? page,
    stretch,
    isLoading: query.isFetching,
    error: query.error,
    failed: query.isError && !query.isFetching ? failedSide : undefined,
    extend,
    open,
    replace,
  };
}
