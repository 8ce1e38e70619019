import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Id } from "@/lib/ids/id";
import type { Item, Page } from "@/lib/lists/page";
import { fetchPage, type ListAddress } from "./address";
import type { Pages } from "./use-pages";
import { visibleSpots } from "./viewport";

const POLL_MS = 3000;

export interface Arrivals<Value> {
  /** How many items wait behind the button. */
  waiting: number;
  pollError: Error | null;
  /** Moves to a pin that has them. `own` is one that the reader has just written. */
  show(own?: Id): void;
  isShowing: boolean;
  showError: Error | null;
  /** The arrivals that the last `show` brought in, to mark them in the feed. */
  shown: Page<Value> | undefined;
  /** Whether some of those are out of sight, so that they are listed. */
  isListed: boolean;
  dismiss(): void;
}

export function useArrivals<Value>(address: ListAddress, pages: Pages<Value>): Arrivals<Value> {
  const { pin, prev } = pages.first;
  const [shown, setShown] = useState<Page<Value>>();
  const [isListed, setListed] = useState(false);

  const poll = useQuery({
    queryKey: ["arrivals", address.endpoint, pin],
    queryFn: async ({ signal }) =>
      (await fetchPage(address, { since: pin, limit: 1 }, signal)).total,
    initialData: 0,
    staleTime: POLL_MS,
    refetchInterval: POLL_MS,
    gcTime: 0,
  });

  const showing = useMutation({
    // The list moves to exactly the pin that these arrivals end at, so none is missed or offered again.
    async mutationFn(own: Id | undefined) {
      const arrivals = await fetchPage<Value>(address, { since: pin, limit: undefined });
      const [reading] = visibleSpots();
      const isAtNewEnd = address.order !== "oldest" && prev === null && scrollY < innerHeight / 2;

      let isInSight: boolean;
      if (isAtNewEnd || !reading) {
        isInSight = leadsList(arrivals, await pages.open({ pin: arrivals.pin }, "top"));
      } else {
        const landing = own ? { id: own, top: innerHeight / 3 } : undefined;
        const items = await pages.open({ pin: arrivals.pin, around: reading.id }, landing);
        isInSight = arrivals.total === 1 && items.some(({ id }) => id === own);
      }
      setShown(arrivals);
      setListed(arrivals.total > 0 && !isInSight);
    },
  });

  return {
    waiting: poll.data,
    pollError: poll.error,
    show: showing.mutate,
    isShowing: showing.isPending,
    showError: showing.error,
    shown,
    isListed,
    dismiss: () => setListed(false),
  };
}

function leadsList<Value>(arrivals: Page<Value>, items: Item<Value>[]): boolean {
  return arrivals.next === null && arrivals.items.every(({ id }, index) => items[index]?.id === id);
}
