import { useEffect, useEffectEvent, type MouseEventHandler } from "react";
import { hrefOf, type ListAddress } from "./address";
import type { Pages } from "./use-pages";
import { visibleSpots, type Spot } from "./viewport";

/** What the browser's history holds of a page that was turned to, or from. */
interface Leaf {
  pin: string;
  page: number;
  spot?: Spot;
}

/** For a link to the next page. If that has been fetched ahead, it is shown at once. */
export function useTurn<Value>(address: ListAddress, pages: Pages<Value>): MouseEventHandler {
  const { first, turn } = pages;

  const goBack = useEffectEvent(({ state }: PopStateEvent) => {
    const leaf = (state as { leaf?: Leaf } | null)?.leaf;
    if (!leaf || leaf.page === first.page) return;
    const { pin, page, spot = "top" } = leaf;
    pages.open({ pin, page }, spot).catch(() => location.reload());
  });
  useEffect(() => {
    const onPop = (event: PopStateEvent): void => goBack(event);
    addEventListener("popstate", onPop);
    return () => removeEventListener("popstate", onPop);
  }, []);

  function record(way: "replaceState" | "pushState", leaf: Leaf): void {
    const href = hrefOf(address, { page: leaf.page > 1 ? leaf.page : undefined });
    history[way]({ ...history.state, leaf }, "", href);
  }

  return (click) => {
    const { pin, page } = first;
    const isPlain = !(click.metaKey || click.ctrlKey || click.shiftKey || click.altKey);
    if (!turn || page === null || !isPlain) return;
    click.preventDefault();
    record("replaceState", { pin, page, spot: visibleSpots()[0] });
    record("pushState", { pin, page: page + 1 });
    turn();
  };
}
